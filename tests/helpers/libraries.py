"""A library through its routes, used as the page uses it."""

import io
import time
import zipfile
from pathlib import Path

import httpx

from helpers.serving import Server


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


class Library:
    def __init__(self, folder):
        self.server = Server(folder)
        self.web = httpx.Client(base_url=f"{self.server.address}api/", trust_env=False, timeout=60)

    def close(self):
        self.web.close()
        self.server.stop()

    def get(self, path):
        return self.web.get(path).raise_for_status().json()

    def post(self, path, **form):
        response = self.web.post(path, json=form)
        assert response.status_code == 200, response.text
        return response.json()

    def ids(self, kind):
        return [each["id"] for each in self.get("library")[kind]]

    def empty(self):
        for kind in ("games", "decks", "designs"):
            for item in self.ids(kind):
                self.post(f"library/{kind}/{item}/delete")

    def upload(self, name, content=None):
        content = Path(name).read_bytes() if content is None else content
        kept = self.web.post("files", content=content, headers={"Content-Type": "application/octet-stream"})
        return {"name": Path(name).name} | kept.json()

    def take(self, name, content=None, **more):
        return self.post("library", upload=self.upload(name, content), **more)

    def export(self, kind, item):
        return "export.zip", self.web.get(f"library/{kind}/{item}/export").raise_for_status().content

    def record(self, deck):
        return "record.json", self.web.get(f"decks/{deck}/downloads/any/record").raise_for_status().content

    def work(self, deck):
        return self.get(f"decks/{deck}")["work"]

    def download(self, deck, work=None, **asked):
        saved = self.get(f"decks/{deck}")
        work = saved["work"] | (work or {})
        self.post(f"decks/{deck}", work=work, revision=saved["revision"], writer="a window")
        export = self.post(f"decks/{deck}/downloads", work=work, **asked)["export"]
        while self.get(f"decks/{deck}")["export"]:
            time.sleep(0.02)
        assert not self.get(f"exports/{export}")["failure"]

    def new_deck(self, **work):
        deck = self.post("decks", work={"layout": "us75"} | work)["id"]
        self.download(deck)
        return deck

    def call(self, deck, calls=""):
        game = self.post(f"decks/{deck}/call")["id"]
        if calls:
            self.enter(game, calls)
        return game

    def enter(self, game, calls):
        self.post(f"games/{game}/enter", calls=calls)

    def calls(self, game):
        return self.get(f"games/{game}")["call_count"]

    def verdict(self, game, serial):
        return self.post(f"games/{game}/check", serials=str(serial))["claims"][0]["verdict"]
