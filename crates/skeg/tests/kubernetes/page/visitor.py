"""What the tests do in a tab, and what they all check."""

import json
import unittest

from orders import Json, config, up
from playwright.sync_api import BrowserContext, Locator, Page, expect
from rig import PATIENCE_SECONDS, Server


class Visitor(unittest.TestCase):
    """Every test also fails on a request to elsewhere, a dialog, or an error in the console that it has not named."""

    server: Server
    # One for all tests, since a window is slow to open. Each tab has its own sessionStorage.
    window: BrowserContext

    def setUp(self) -> None:
        self.origins = [self.server.url]
        self.expected_errors: list[str] = []
        self.errors: list[str] = []
        self.requests: list[str] = []
        self.confirms = True
        self.page = self.new_tab()

    def tearDown(self) -> None:
        errors = list(self.errors)
        for tab in self.window.pages[1:]:
            tab.close()
        for task in self.server.ask("GET", "/tasks?state=unfinished&limit=500")["items"]:
            self.server.ask("POST", f"/tasks/{task['id']}/cancel")
        self.assertEqual([it for it in errors if not any(known in it for known in self.expected_errors)], [])
        self.assertEqual(self.window.cookies(), [])
        self.assertTrue(self.requests)
        self.assertEqual([it for it in self.requests if not it.startswith(tuple(f"{o}/" for o in self.origins))], [])
        self.assertEqual([it for it in self.requests if self.server.token in it], [])

    def new_tab(self) -> Page:
        page = self.window.new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("request", lambda it: self.requests.append(it.url))
        page.on("console", lambda it: self.errors.append(it.text) if it.type == "error" else None)
        page.on("pageerror", lambda it: self.errors.append(str(it)))
        page.on("dialog", lambda it: self.errors.append(it.message) if it.type != "confirm" else None)
        page.on("dialog", lambda it: it.accept() if self.confirms else it.dismiss())
        return page

    def visit(self, place: str) -> None:
        self.page.goto(f"{self.server.url}/#/{place}")

    def enter(self, token: str) -> None:
        self.page.get_by_label("Token").fill(token)
        self.page.keyboard.press("Enter")

    def sign_in(self, place: str) -> None:
        self.visit(place)
        self.enter(self.server.token)
        expect(self.page.get_by_role("button", name="Sign out")).to_be_visible()

    def card(self, title: str) -> Locator:
        return self.page.get_by_role("region", name=title, exact=True)

    def expect_state(self, state: str) -> None:
        expect(self.page.get_by_role("main").get_by_role("status")).to_have_text(state)

    def show_log(self, entries: list[Json]) -> None:
        """Of a real task, in place of the log that it has."""
        task = self.server.run(up(None, config("logged")))
        events = [f"event: entry\nid: {number}\ndata: {json.dumps(it)}\n\n" for number, it in enumerate(entries)]
        events.append(f"event: task\ndata: {json.dumps(self.server.ask('GET', f'/tasks/{task}'))}\n\n")
        self.page.route(f"**/tasks/{task}/events", lambda route: route.fulfill(body="".join(events)))
        self.sign_in(f"tasks/{task}")
        self.expect_state("Succeeded")

    def wait_for(self, element: Locator, condition: str) -> None:
        self.page.wait_for_function(condition, arg=element.element_handle())
