"""The server's own limits, against one that the tests start."""

import json
import time
from pathlib import Path

import httpx
import pytest


@pytest.fixture
def web(server):
    with httpx.Client(base_url=server.address, trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.test"}, {"Origin": "http://example.test"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}],
)
def test_other_sites_are_refused(web, server, headers):
    assert server.address.startswith("http://127.0.0.1:")
    assert web.get("api/choices", headers={"Origin": server.address.rstrip("/")}).status_code == 200
    assert web.get("api/choices", headers=headers).status_code == 403


def test_no_path_in_a_request_is_read(web, tmp_path):
    layout, palette, tiling = (tmp_path / f"{name}.toml" for name in ("layout", "palette", "tiling"))
    layout.write_text('tiling = "square"\nzones = "2x2"')
    palette.write_text('zones = ["gold", "pink", "tan"]')
    tiling.write_text('dual_of = "4.8.8"')
    naming = {"name": str(layout), "text": f"tiling = '{tiling}'\nzones = '2x2'"}
    for form, said in (
        ({"layout": str(layout)}, "unknown layout"),
        ({"layout": "hex37", "palette": str(palette)}, "unknown palette"),
        ({"layout_file": naming}, "cannot name another file"),
    ):
        assert said in web.post("api/sheet", json=form | {"count": 1}).json()["error"]
    assert web.get("static/..%2Fapp.py").status_code == 404


def test_a_records_font_is_not_opened(web, cli):
    cli("deck hex19 -n 1 -o deck.pdf")
    record = json.loads(Path("deck.json").read_text()) | {"printing": {"font": str(Path("deck.csv").resolve())}}
    game = web.post("api/games", json={"record": {"name": "deck.json", "text": json.dumps(record)}}).json()["id"]
    assert "No winner" in web.post(f"api/games/{game}/check", json={"serials": "1"}).json()["summary"]


def test_counts_and_uploads_are_capped(web):
    assert "100,000" in web.post("api/exports", json={"layout": "hex37", "count": 100_001}).json()["error"]
    words = {"name": "words.txt", "text": "a" * 10_000_001}
    assert "10 MB" in web.post("api/sheet", json={"layout": "grid3", "count": 1, "words": words}).json()["error"]
    chunks = (b" " * 1_000_000 for _ in range(31))
    assert web.post("api/sheet", content=chunks, headers={"Content-Type": "application/json"}).status_code == 413


@pytest.mark.parametrize("path", ["sheet", "exports", "design/open", "design/view", "games", "games/x/draw"])
@pytest.mark.parametrize("form", [[], {}, {"layout": 3, "design": {"opened": []}, "record": {"name": 1}}])
def test_a_malformed_form_gets_a_message(web, path, form):
    response = web.post(f"api/{path}", json=form)
    assert (response.status_code, list(response.json())) == (400, ["error"])


def test_the_page_is_served_during_a_large_export(web):
    export = web.post("api/exports", json={"layout": "hex37", "count": 100_000}).json()["id"]
    assert web.post("api/sheet", json={"layout": "us75", "count": 1}).status_code == 200
    seen = []
    for _ in range(2400):
        seen.append(web.get(f"api/exports/{export}").json())
        if seen[-1]["files"] or seen[-1]["failure"]:
            break
        time.sleep(0.05)
    assert not seen[0]["files"]
    assert (seen[-1]["done"], seen[-1]["failure"]) == (100_000, "")


def test_a_port_in_use(server, refusal):
    assert f"port {server.port} is already in use" in refusal(f"serve --no-browser --port {server.port}")
