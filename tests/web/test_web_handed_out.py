"""Once cards are downloaded, the page changes nothing under them unannounced: through the routes that it calls."""

import io
import random
import re
import time
import zipfile
from pathlib import Path

import pytest
from helpers.readers import csv_rows, page_texts, serials_by_page
from PIL import Image

import cardart


class Window:
    """Asks what the page asks, in its order."""

    def __init__(self, web, **work):
        self.web = web
        self.open(self.post("decks", work=work if "layout_file" in work else {"layout": "us75", **work})["id"])

    def open(self, deck):
        self.deck, self.work = f"decks/{deck}", self.web.get(f"api/decks/{deck}").json()["work"]

    def post(self, route, **form):
        return self.web.post(f"api/{route}", json=form).json()

    def proof(self, **changes):
        self.work = self.work | changes
        return self.post(f"{self.deck}/proof", work=self.work, spare_seed=str(random.getrandbits(40)))

    def said(self, **changes):
        return " ".join(self.proof(**changes)["notice"]["lines"])

    def download(self, **wanted):
        answer = self.post(f"{self.deck}/downloads", work=self.work, **wanted)
        while "export" in answer and not (status := self.web.get(f"api/exports/{answer['export']}").json())["files"]:
            assert not status["failure"]
            time.sleep(0.02)
        return answer

    def file(self, kind):
        latest = self.web.get(f"api/{self.deck}").json()["downloads"][0]
        path = Path(latest["files"][kind])
        path.write_bytes(self.web.get(f"api/{self.deck}/downloads/{latest['id']}/{kind}").content)
        return path


@pytest.fixture
def window(web, cli):
    def printed(**work):
        opened = Window(web, **work)
        assert "export" in opened.download()
        return opened

    return printed


def evening(*games):
    """Each game is its prize and its stages' patterns."""
    return {"games": [{"stages": [{"pattern": each, "prize": prize} for each in stages]} for prize, *stages in games]}


def quiz(**clues):
    rows = {f"w{n}": f"clue {n}" for n in range(12)} | clues
    return {"name": "q.csv", "text": "Answer,Clue\n" + "".join(f"{word},{clue}\n" for word, clue in rows.items())}


@pytest.mark.thorough
def test_old_books_are_out_of_date_until_each_is_printed_again(window):
    deck = window(count="8", evening=evening(("£20", "line"), ("£1", "x")))
    assert "is now '£50', not '£20' (books 1-8," in deck.said(evening=evening(("£50", "line"), ("£1", "x")))
    deck.download(more="5")
    assert "is now '£50', not '£20' (books 1-8," in deck.said()
    deck.download(again="1-4,7-9")
    assert deck.proof()["notice"]["again"] == {"cards": "5-6,9-16", "label": "Print those 5 books again"}
    back = deck.said(evening=evening(("£20", "line"), ("£1", "x")))
    assert back == "The prize of game 1 is now '£20', not '£50' (books 1-2, 4 and 9-13, already printed)."
    deck.download(dismiss=True)
    assert deck.said() == ""
    assert "£20" in page_texts(deck.file("programme"))[0]


@pytest.mark.thorough
def test_corrected_clues_reach_the_kit_and_the_record_and_never_add_up_to_another_deck(window):
    deck, clues = window(layout="grid3", typed_names="Ann Lee\nBo", words=quiz()), {}
    deck.proof(typed_names="Anne Lee\nBo")
    for first in (0, 4, 8):
        clues |= {f"w{n}": f"better {n}" for n in range(first, first + 4)}
        assert "4 clues changed" in deck.said(words=quiz(**clues))
        deck.download(papers=True)
        assert deck.said() == "A name is corrected, from 'Ann Lee' to 'Anne Lee' (card 1, already printed)."
    assert "better 11" in " ".join(page_texts(deck.file("kit"))) and "better 11" in deck.file("record").read_text()


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("change", "choice", "proposed"),
    [
        ({"count": "32"}, "more", 5),
        ({"count": "4"}, "more", 4),
        ({"title": "New"}, "again", "1-27"),
        ({"count": "", "typed_names": "\n".join(f"Pupil {n}" for n in range(29))}, "more", 2),
        ({"typed_names": "Ann\nBo"}, "again", "1-2"),
    ],
)
def test_the_likeliest_cards_are_proposed(window, change, choice, proposed):
    deck = window(count="27")
    deck.proof(**change)
    question = deck.download()["question"]
    assert (question["choice"], question["count" if choice == "more" else "runs"]) == (choice, proposed)


@pytest.mark.thorough
def test_the_proof_counts_the_cards_that_were_added(window):
    deck = window(layout="uk90", count="2")
    deck.download(more="3")
    proof = deck.proof()
    assert "5 strips (30 tickets)" in proof["summary"] and "-n 30 " in proof["command"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("options", "sheets"),
    [({}, [[1, 2, 7, 11], [12]]), ({"order": "stack"}, [[1, 7, 11, 12], [2]])],
)
def test_a_list_of_cards_shares_its_sheets(window, options, sheets):
    deck = window(count="12", **options)
    deck.download(again="11-12, 1-2,7")
    assert serials_by_page(deck.file("pdf")) == sheets
    assert [row[0] for row in csv_rows(deck.file("csv"))] == ["1", "2", "7", "11", "12"]
    assert zipfile.ZipFile(deck.file("zip")).read("command.txt").count(b"cardart deck") == 3
    assert "like 1-80,95" in deck.download(again=" ")["error"]


@pytest.mark.thorough
def test_a_list_makes_no_empty_volume_and_no_strip_of_strangers(window):
    deck = window(count="16", volume="4")
    deck.download(again="2,15")
    volumes = zipfile.ZipFile(deck.file("cards"))
    assert [serials_by_page(volumes.read(name)) for name in volumes.namelist()] == [[[2]], [[15]]]
    deck = window(layout="uk90", count="3")
    deck.download(again="1-3,10-18", format="html")
    assert [name for name in zipfile.ZipFile(deck.file("cards")).namelist() if "/" in name] == [
        "strips/strip-0000003.html"
    ]


@pytest.mark.parametrize("count", ["0", "many", "-3", "6000000", "1" * 30])
@pytest.mark.sweep(every=3)
def test_a_counts_refusal_gives_the_pages_limit(window, count):
    deck = window(count="1")
    refusals = deck.download(more=count), deck.post("sheet", layout="us75", count=count), deck.proof(count=count)
    assert all("100,000" in each["error"] and "5,000,000" not in each["error"] for each in refusals)


@pytest.mark.thorough
def test_an_imported_record_keeps_its_names_where_they_are_and_takes_more(web, cli):
    cardart.deal("us75", 4, names=["Ann", "Bo"]).save("d.pdf")
    Path("late.txt").write_text("Name\nZoe Day")
    cli("deck d.json --start 5 --names late.txt")
    deck = Window(web)
    deck.open(deck.post("library", upload={"name": "d.json", "text": Path("d.json").read_text()})["id"])
    assert (deck.work["typed_names"], deck.said()) == ("Ann\nBo\nZoe Day", "")
    deck.proof(typed_names="Ann\nBo\nZoë Day\nCy\nDi\nEd")
    deck.download(more=str(deck.download()["question"]["count"]))
    assert [card.name for card in cardart.load_deck(deck.file("record"))] == ["Ann", "Bo", "Cy", "Di", "Zoë Day", "Ed"]
    assert deck.proof()["notice"]["again"]["cards"] == "3-5"


@pytest.mark.thorough
def test_a_program_that_changes_who_wins_goes_on_and_the_earlier_deck_is_kept(window, web):
    deck = window(count="2", title="Changed by a program", evening=evening(("£5", "coverall")))
    deck.proof()
    printed = deck.file("record").read_bytes()
    deck.work["evening"] = evening(("£5", "line", "coverall"))
    assert "now played for line and coverall" in deck.post(f"{deck.deck}/proof", work=deck.work)["notes"][-1]
    assert "now played for line and coverall" in deck.download(again="1-2")["warnings"][0]
    kept = [each["id"] for each in web.get("api/library").json()["decks"] if each["name"] == "Changed by a program"]
    records = [web.get(f"api/decks/{each}/downloads/latest/record").content for each in kept]
    assert len(records) == 2 and printed in records


@pytest.mark.thorough
@pytest.mark.parametrize(("per_page", "has_sheet_of_covers"), [("1", True), ("2", False)])
def test_the_proof_of_books_with_covers_shows_a_card(web, per_page, has_sheet_of_covers):
    proof = Window(web, count="2", covers=True, per_page=per_page, evening=evening(("£5", "line"))).proof()
    assert [card["serial"] for card in proof["cards"]] == [1]
    assert (len(proof["pages"]), bool(proof["covers"])) == (1, has_sheet_of_covers)
    assert proof["covers"] != proof["pages"][0]


def test_a_seed_that_is_printed_with_other_games_is_not_used_again(window, web):
    window(count="1", seed="taken", evening=evening(("£5", "coverall")))
    proof = Window(web, count="1", seed="taken", evening=evening(("£5", "line", "coverall"))).proof()
    assert proof["new_deck"]["seed"] != "taken" and "who wins" in proof["notice"]["question"]["text"]


def test_a_pattern_that_is_edited_under_its_name_is_asked_about(window):
    text = 'tiling = "square"\noutline = { shape = "rectangle", columns = 3, rows = 3 }\n[patterns]\ntop = [1, 2]\n'
    deck = window(count="2", layout_file={"name": "mine.toml", "text": text})
    assert deck.said(layout_file={"name": "mine.toml", "text": text + "more = [4, 5]"}) == ""
    proof = deck.proof(layout_file={"name": "mine.toml", "text": text.replace("[1, 2]", "[1, 3]")})
    assert proof["new_deck"] and "the pattern top no longer has the same cells" in proof["notice"]["question"]["text"]


def test_a_deck_on_its_own_art_goes_by_the_arts_name(web):
    art = io.BytesIO()
    Image.new("RGB", (600, 800), "white").save(art, "PNG")
    file = web.post("api/files", content=art.getvalue(), headers={"Content-Type": "application/octet-stream"}).json()
    Window(web, count="1", background={"name": "Harvest poster.png", **file}).proof()
    assert "Harvest poster" in [each["name"] for each in web.get("api/library").json()["decks"]]


def fates(deck):
    """Each book's owner, and what `check` pays its cards under one order of calls."""
    record, calls, found = cardart.load_deck(deck.file("record")), random.Random(1).sample(range(1, 76), 75), {}
    for card in record:
        verdicts = (cardart.check(record, calls[:count], card.serial).claims for count in (50, 75))
        paid = [[(claim.pattern, claim.call, claim.prize) for claim in claims] for claims in verdicts]
        found.setdefault((card.serial + 1) // 2, []).append((card.name, paid))
    return found


def numbers_in(text):
    spans = re.findall(r"(\d+)(?:-(\d+))?", text)
    return {number for first, last in spans for number in range(int(first), int(last or first) + 1)}


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(8))
def test_the_notice_names_just_the_books_whose_verdict_or_owner_is_not_as_printed(window, seed):
    chance, guests, games = random.Random(seed), ["Ann", "Bo", "Cy"], [("£1", "line", "coverall"), ("£2", "coverall")]
    newcomers = iter(f"{letter * 4}" for letter in "DEFGHIJKLMNOPQRS")
    deck = window(typed_names="\n".join(guests), evening=evening(*games))
    paper = fates(deck)
    for _ in range(10):
        before = fates(deck)
        match chance.choice(["add", "drop", "replace", "prize", "prize", "swap", "stage", "title"]):
            case "add":
                guests.insert(chance.randrange(len(guests) + 1), next(newcomers))
            case "drop" if len(guests) > 1:
                gone = guests.pop(chance.randrange(len(guests)))
                is_printed = any(book[0][0] == gone for book in before.values())
                assert (repr(gone) in deck.said(typed_names="\n".join(guests))) or not is_printed
            case "replace":
                guests[chance.randrange(len(guests))] = next(newcomers)
            case "prize":
                games[0] = (f"£{chance.randrange(1, 4)}", *games[0][1:])
            case "title":
                deck.work["title"] = next(newcomers)
            case "swap" | "stage" as edit:
                other = games[::-1] if edit == "swap" else [games[0], ("£2", "x", "coverall")]
                proof = deck.proof(evening=evening(*other))
                assert proof["new_deck"]["seed"] != deck.work["seed"] and proof["notice"]["question"]
        notice = deck.proof(typed_names="\n".join(guests), evening=evening(*games))["notice"]
        books = chance.sample(sorted(paper), 2)
        again = ",".join(f"{2 * book - 1}-{2 * book}" for book in books)
        wanted = chance.choice([{"more": "1"}, {"again": again}, {"again": again}, {"papers": True}, {"dismiss": True}])
        assert "error" not in deck.download(**wanted)
        now = fates(deck)
        if any(before[book][0][0] not in (None, now[book][0][0]) for book in before):
            assert notice["question"]
        named = numbers_in(" ".join(re.findall(r"\(books? ([^)]*), already", " ".join(notice["lines"]))))
        assert named == {book for book in paper if paper[book] != now[book]}
        paper = now if "dismiss" in wanted else now | paper | {book: now[book] for book in books if "again" in wanted}
        standing = numbers_in((deck.proof()["notice"]["again"] or {"cards": ""})["cards"])
        assert {(serial + 1) // 2 for serial in standing} == {book for book in paper if paper[book] != now[book]}
