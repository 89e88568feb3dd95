import os
import signal
from pathlib import Path

from buildbot_worker.bot import Worker
from twisted.application import service
from twisted.internet import reactor

password = Path(os.environ["PASSWORD_FILE"]).read_text()
worker = Worker(os.environ["MASTER"], 9989, "gpu", password, "/workspace", keepalive=60)
application = service.Application("buildbot-worker")
worker.setServiceParent(application)

# Twisted's own handler would abandon the build in hand.
reactor.callWhenRunning(signal.signal, signal.SIGTERM, lambda *_: reactor.callFromThread(worker.gracefulShutdown))
