import os
import random
import shlex
import shutil
from collections import Counter
from types import SimpleNamespace

import httpx
import pytest
from click.testing import CliRunner
from helpers.serving import Server
from hypothesis import settings

from cardart._base.messages import Message
from cardart._cli.main import main

pytest.register_assert_rewrite("helpers.browsing")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")
collect_ignore = [] if os.name == "nt" else ["base/test_on_windows.py"]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the thorough tests too, and every case of each sweep.")
    parser.addoption("--rest", action="store_true", help="Run only what the usual run leaves out.")


def pytest_collection_modifyitems(config, items):
    """The usual run must take under five minutes on two cores. With `--rest`, the two runs share out every test."""
    if config.getoption("--all"):
        return
    seen, left_out = Counter(), set()
    for item in items:
        sweep, test = item.get_closest_marker("sweep"), item.nodeid.partition("[")[0]
        is_extra = bool(item.get_closest_marker("thorough") or (sweep and seen[test] % sweep.kwargs["every"]))
        if is_extra != config.getoption("--rest"):
            left_out.add(item)
        seen[test] += 1
    config.hook.pytest_deselected(items=[item for item in items if item in left_out])
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """No test reads or fills the user's own cache and games. The workers of one run share a cache."""
    own = tmp_path_factory.getbasetemp()
    os.environ["CARDART_CACHE"] = str((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache")
    os.environ["CARDART_STATE"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture(autouse=True)
def messages_stay_values(monkeypatch):
    """A message in an f-string would lose its options, which the API and the page could then not word."""
    monkeypatch.setattr(Message, "__format__", lambda message, spec: pytest.fail(f"flattened: {message!r}"))


@pytest.fixture(autouse=True)
def repeatable_seeds(request, monkeypatch):
    """A test that gives no seed still gets the same ones in every run, so it cannot fail by bad luck."""
    chance = random.Random(request.node.nodeid)
    monkeypatch.setattr("cardart._dealing.deck.os", SimpleNamespace(urandom=chance.randbytes))


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Every test runs in one, so that none leaves files in the checkout."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli():
    """Runs a command line, and checks its exit status."""

    def run(line, *more, status=0, stdin=None):
        result = CliRunner().invoke(main, [*shlex.split(line), *more], input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def refusal(cli):
    return lambda line, *more: cli(line, *more, status=2).stderr


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("games"))
    yield running
    running.stop()


@pytest.fixture
def web(server):
    with httpx.Client(base_url=server.address, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def page(browser, server, cli):
    from helpers.browsing import watched_page

    with watched_page(browser, server) as opened:
        yield opened


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    """Chromium; or, with CARDART_FIREFOX, the Firefox that it names."""
    from playwright.sync_api import sync_playwright

    if firefox := os.environ.get("CARDART_FIREFOX"):
        folder = os.environ["CARDART_FIREFOX_DOWNLOADS"] = str(tmp_path_factory.mktemp("downloads"))
        settings = {"browser.download.folderList": 2, "browser.download.dir": folder, "pdfjs.disabled": True}
        with sync_playwright() as playwright:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox, firefox_user_prefs=settings)
        return
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip(f"no browser on PATH: looked for {', '.join(names)}")
    offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=offline)
        yield chromium
        chromium.close()
