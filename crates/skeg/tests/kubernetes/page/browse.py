"""Tests the orchestrator's web page in Chromium, or takes its picture.

browse.py SKEG [-k PATTERN]
browse.py SKEG --screenshot docs/page.png

Run it with the Python of `lab/clients`.
"""

import argparse
import functools
import http.server
import threading
import unittest
from pathlib import Path

from orders import Json, config, core, deployment, held, node, up
from playwright.sync_api import Browser, Error, expect
from rig import Server, chromium, serve
from visitor import Visitor

MARKUP = "<img src=x onerror=alert(1)></div><script>alert(2)</script>"


class PageTest(Visitor):
    def test_nothing_shows_without_a_good_token(self) -> None:
        self.expected_errors = ["401"]
        task = self.server.run(up("hidden", config("hidden")))
        self.visit(f"tasks/{task}")
        for wrong in ["wrong", "not even a header: ✓"]:
            self.page.reload()
            self.enter(wrong)
            expect(self.page.get_by_role("alert")).to_contain_text("does not take this token")
            expect(self.page.locator("body")).not_to_contain_text("hidden")
        self.enter(self.server.token)
        expect(self.card("Plan")).to_contain_text("ConfigMap/hidden")

        self.page.get_by_role("button", name="Sign out").click()
        expect(self.page.locator("body")).not_to_contain_text("hidden")
        self.assertEqual(self.page.evaluate("sessionStorage.length + localStorage.length"), 0)

    def test_a_link_signs_in_once_and_until_the_server_restarts(self) -> None:
        self.expected_errors = ["401", "net::ERR_"]
        link = self.server.link()
        self.page.goto(link)
        expect(self.card("Running")).to_be_visible()
        self.assertEqual(self.page.url, f"{self.server.url}/#/tasks")
        self.page.reload()
        expect(self.card("Running")).to_be_visible()

        other = self.new_tab()
        other.goto(link)
        expect(other.get_by_role("alert")).to_contain_text("no longer good")

        self.server.kill()
        self.server.start()
        expect(self.page.get_by_role("alert")).to_contain_text("session has ended")
        expect(self.card("Running")).to_have_count(0)

    def test_a_task_appears_and_progresses(self) -> None:
        self.sign_in("tasks")
        expect(self.card("Running")).to_contain_text("Nothing is running")
        self.server.submit(held("web"))
        self.card("Running").get_by_role("link", name="up web").press("Enter")
        expect(self.card("Plan")).to_contain_text("create Deployment/web")
        expect(self.card("Progress")).to_contain_text("Created Deployment/web")
        expect(self.card("Findings")).to_contain_text("cannot be scheduled")
        self.expect_state("Running")

        frame = self.card("Rehearsal").locator("iframe")
        expect(frame).to_have_attribute("sandbox", "allow-same-origin")
        expect(frame.content_frame.locator(".bar")).to_have_css("display", "flex")
        fits = "frame => Math.abs(frame.contentDocument.body.offsetHeight - frame.clientHeight) <= 1"
        self.wait_for(frame, fits)

        self.server.run(up(None, node("web")))
        self.expect_state("Succeeded")
        expect(self.card("Progress")).to_contain_text("Ready Deployment/web")
        self.page.go_back()
        expect(self.card("Finished").get_by_role("row", name="up web")).to_contain_text("Succeeded")

    def test_a_log_resumes_after_a_crash_and_its_task_is_cancelled(self) -> None:
        self.expected_errors = ["net::ERR_"]
        task = self.server.submit(held("crash"))
        self.sign_in(f"tasks/{task}")
        expect(self.card("Progress")).to_contain_text("Waiting Deployment/crash")
        self.server.kill()
        expect(self.page.get_by_role("banner")).to_contain_text("Reconnecting")
        self.server.start()
        expect(self.page.get_by_text("Earlier attempt 1")).to_be_visible()
        expect(self.card("Progress")).to_contain_text("Waiting Deployment/crash")
        expect(self.page.get_by_text("create Deployment/crash")).to_have_count(1)

        for self.confirms in [False, True]:
            self.assertEqual([it for it in self.requests if it.endswith("/cancel")], [])
            self.page.get_by_role("button", name="Cancel task").click()
        self.expect_state("Cancelled")
        expect(self.page.get_by_role("button", name="Cancel task")).to_have_count(0)

    def test_the_queue_is_filtered_and_paged(self) -> None:
        self.server.wait(self.server.submit(held("line")), "running")
        waiting = [self.server.submit(up("line", config("line"))) for _ in range(53)]
        self.sign_in("tasks")
        rows = self.card("Queued").locator("tbody a")
        expect(rows).to_have_count(10)
        self.page.get_by_label("state").select_option("Queued")
        expect(rows).to_have_count(50)
        self.page.get_by_role("link", name="Older").click()
        expect(rows).to_have_count(3)
        expect(rows.last).to_have_attribute("href", f"#/tasks/{waiting[0]}")

        rows.last.focus()
        self.server.ask("POST", f"/tasks/{waiting[1]}/cancel")
        expect(rows).to_have_count(2)
        expect(rows.last).to_be_focused()

        namespace = self.page.get_by_label("namespace")
        namespace.fill("elsewhere")
        namespace.press("Enter")
        expect(self.card("Queued")).to_contain_text("There are none")
        expect(namespace).to_be_focused()
        namespace.fill("")
        expect(rows).to_have_count(50)

    def test_a_batch_shows_its_members_and_its_roll_back(self) -> None:
        self.server.run(up("base", config("base", version="1")))
        self.sign_in("batches")
        members = [
            {"name": "base", "order": up("base", config("base", version="2"))},
            {"name": "app", "needs": ["base"], "order": up("app", deployment("app", pool="none"))},
            {"name": "front", "needs": ["base", "app"], "order": up("front", config("front"))},
        ]
        batch = self.server.ask("POST", "/batches", {"on_failure": "roll-back", "members": members})["id"]
        self.page.get_by_role("link", name=batch).click()
        self.expect_state("Failed")
        expect(self.card("Members").locator("td.status")).to_have_text(["Succeeded", "Failed", "Skipped"])
        expect(self.card("Members").locator("tr").last.get_by_role("listitem")).to_have_text(["app", "base"])
        self.card("Roll-back").get_by_role("link", name="rollback base").click()
        expect(self.card("Plan")).to_contain_text('"2" -> "1"')

        batch = self.server.ask("POST", "/batches", {"members": [{"name": "slow", "order": held("slow")}]})["id"]
        self.visit(f"batches/{batch}")
        expect(self.card("Members")).to_contain_text("Running")
        self.page.get_by_role("button", name="Cancel batch").click()
        self.expect_state("Cancelled")

    def test_markup_stays_text_and_fits_a_phone(self) -> None:
        self.expected_errors = ["404"]
        self.page.set_viewport_size({"width": 360, "height": 740})
        self.server.run(up("text", config("text", key="plain")))
        role = core("Role", MARKUP.replace("/", "")) | {"apiVersion": "rbac.authorization.k8s.io/v1"}
        planned = self.server.run(up("text", config("text", key=MARKUP), role, plan_only=True))
        refused = self.server.run(up("text", core("ConfigMap", "text", data={MARKUP: ""})), "failed")
        members = [{"name": MARKUP, "order": up("member", config("member"))}]
        batch = self.server.ask("POST", "/batches", {"members": members})["id"]

        self.sign_in("tasks")
        places = [f"tasks/{planned}", f"tasks/{refused}", f"batches/{batch}", "tasks"]
        for place in places:
            self.visit(place)
            self.page.reload()
            expect(self.page.get_by_role("main")).to_contain_text(MARKUP)
            expect(self.page.locator("main :is(img, script)")).to_have_count(0)
            self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 360, place)
        self.visit("tasks/0000000000000000")
        expect(self.page.get_by_role("alert")).to_be_visible()

    def test_a_long_log_is_all_there_and_shows_its_end(self) -> None:
        self.show_log([{"kind": "progress", "text": f"   Created ConfigMap/{it}\n"} for it in range(20_000)])
        lines = self.page.locator(".lines .hanging")
        expect(lines).to_have_count(20_000)
        expect(lines.last).to_have_text("Created ConfigMap/19999")
        expect(lines.last).to_be_in_viewport()
        # What keeps it quick is that few lines are laid out.
        laid_out = "lines => lines.filter(it => it.checkVisibility({contentVisibilityAuto: true})).length"
        self.assertLess(lines.evaluate_all(laid_out), 1000)

    def test_a_report_can_run_and_load_nothing(self) -> None:
        self.expected_errors = ["Content Security Policy", "Blocked script execution"]
        html = '<p>Report</p><img src="/absent" onerror="top.ran = true">'
        with self.page.expect_console_message(lambda it: "img-src" in it.text):
            self.show_log([{"kind": "rehearsal", "text": "", "html": html}])
        frame = self.page.locator("iframe")
        self.wait_for(frame, "frame => frame.contentDocument.images[0].complete")
        frame.content_frame.locator("img").dispatch_event("error")
        self.assertIsNone(self.page.evaluate("window.ran"))

    def test_another_origin_can_neither_submit_cancel_read_nor_frame(self) -> None:
        self.expected_errors = ["401", "CORS", "net::ERR_", "frame-ancestors"]
        task = self.server.submit(held("target"))
        self.sign_in(f"tasks/{task}")
        self.expect_state("Running")

        site = http.server.ThreadingHTTPServer(("127.0.0.1", 0), BlankPage)
        threading.Thread(target=functools.partial(site.serve_forever, 0.05), daemon=True).start()
        self.addCleanup(site.server_close)
        self.addCleanup(site.shutdown)
        self.origins.append(f"http://127.0.0.1:{site.server_port}")
        # In the very tab that is signed in.
        self.page.goto(self.origins[-1])

        post = "([url, order]) => fetch(url, {method: 'POST', mode: 'no-cors', credentials: 'include', body: JSON.stringify(order)})"
        for path in ["/tasks", f"/tasks/{task}/cancel"]:
            self.page.evaluate(post, [self.server.url + path, up("forged", config("forged"))])
        self.assertEqual(self.server.ask("GET", "/tasks?release=forged")["items"], [])
        self.assertIsNone(self.server.ask("GET", f"/tasks/{task}")["cancelled_by"])

        read = "([url, headers]) => fetch(url, {headers}).then(it => it.text())"
        for headers in [{}, {"Authorization": f"Bearer {self.server.token}"}]:
            with self.assertRaisesRegex(Error, "Failed to fetch"):
                self.page.evaluate(read, [f"{self.server.url}/tasks", headers])

        frame = "src => document.body.append(Object.assign(document.createElement('iframe'), {src}))"
        with self.page.expect_console_message(lambda it: "frame-ancestors 'none'" in it.text):
            self.page.evaluate(frame, f"{self.server.url}/#/tasks/{task}")

        self.visit(f"tasks/{task}")
        self.expect_state("Running")


class BlankPage(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<!doctype html><title>Another site</title>")

    def log_message(self, format: str, *args: object) -> None:
        pass


def photograph(server: Server, browser: Browser, file: Path) -> None:
    def shop(version: str, **settings: str) -> Json:
        objects = [config("web", **settings), deployment("web", version, replicas=4)]
        return up("storefront", *objects, namespace="shop")

    server.run(up(None, core("Namespace", "shop")))
    server.run(shop("2.4.1", CURRENCY="EUR", PAGE_SIZE="20", OLD_CHECKOUT="on"))
    task = server.run(shop("2.5.0", CURRENCY="EUR", PAGE_SIZE="48", SEARCH_URL="http://search:9200"))
    page = browser.new_page(viewport={"width": 1280, "height": 905}, locale="en-GB")
    page.goto(server.link())
    page.locator(f"a[href$='{task}']").click()
    expect(page.locator("iframe").content_frame.locator(".chart")).to_be_visible()
    page.mouse.move(0, 0)
    page.screenshot(path=file)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("skeg", type=Path)
    parser.add_argument("--screenshot", type=Path)
    arguments, rest = parser.parse_known_args()
    with serve(arguments.skeg.resolve()) as server, chromium() as browser:
        if arguments.screenshot:
            photograph(server, browser, arguments.screenshot)
        else:
            PageTest.server, PageTest.window = server, browser.new_context(reduced_motion="reduce")
            # It keeps the window open.
            PageTest.window.new_page()
            unittest.main(argv=[parser.prog, *rest])


if __name__ == "__main__":
    main()
