"""Pack files as users copy and edit them, and --pictures with a pack."""

import json
import shutil
from pathlib import Path

import pytest
from helpers.readers import csv_rows, page_pixels, page_texts
from helpers.serving import proof
from PIL import Image

import cardart
from cardart._base.errors import InputError
from cardart._base.files import shipped
from cardart._inputs.packs import PackEntry, find_pack, shipped_pack
from cardart._service.decks.packs import pack_deck

FOUR = '["🦊", "fox"], ["🍎", "apple"], ["E000", "fish"], ["pictures/acorn.svg", "acorn"]'


def words_of(name, language="en"):
    return [entry.word for entry in shipped_pack(name).wording(language).entries]


def own_pack(text, name="mine.toml", encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def test_the_words_follow_the_language_and_the_pictures_keep_their_places():
    german = dict(zip(words_of("pets"), words_of("pets", "de"), strict=True))
    english, other = (cardart.deal("grid3", count=2, seed=1, pictures="pets", language=code) for code in ("en", "de"))
    assert [german[word] for word in english.card(2).cells] == list(other.card(2).cells)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_entry_has_three_forms(cli, encoding):
    entries = '"B", 7,\r\n["🦊", "fox", "zorro"], { word = "3:30", clue = ["half past three", "las tres y media"] }'
    pack = find_pack(own_pack(f'languages = ["en", "es"]\r\nentries = [{entries}]', encoding=encoding))
    spanish = [("", "B"), ("", "7"), ("🦊", "zorro"), ("", "3:30", "las tres y media")]
    assert list(pack.wording("es").entries) == [PackEntry(*each) for each in spanish]
    assert pack.wording("fr") == pack.wording("en")


def test_a_copy_finds_both_kinds_of_drawing_and_its_record_needs_neither(cli):
    own_pack(f'entries = [{FOUR}, ["art/Dot.png", "dot"]]'.replace('["🦊", "fox"], ', ""), "mine/pack.toml")
    Path("mine/art").mkdir()
    Image.new("RGB", (40, 40), "#ff00ff").save("mine/art/Dot.png")
    assert (
        "has no words in fr"
        in cli("deck grid2 --pictures mine/pack.toml -n 1 --captions --language fr -o a.pdf").stderr
    )
    assert {"apple", "fish", "acorn", "dot"} <= set(page_texts("a.pdf")[0].split())
    assert (page_pixels("a.pdf") == (255, 0, 255)).all(axis=2).any()
    shutil.rmtree("mine")
    cli("deck a.json -o b.pdf")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_a_folder_or_a_file_wins_over_a_pack_of_its_name(cli):
    Path("farm").mkdir()
    for number in range(4):
        Image.new("RGB", (20, 20), (50 * number, 0, 0)).save(f"farm/p{number}.png")
    assert set(cardart.deal("grid2", count=1, pictures="farm").card(1).cells) == {"p0", "p1", "p2", "p3"}
    assert find_pack(own_pack(f"entries = [{FOUR}]", "autumn")).wording().entries[1].word == "apple"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "mine.toml: a pack needs entries"),
        (f"format = 2\nentries = [{FOUR}]", "reads format 1"),
        (f"entrys = [{FOUR}]", "Did you mean entries?"),
        (f'them = "farm"\nentries = [{FOUR}]', "unknown key 'them'. Did you mean theme?"),
        (f"captions = true\nentries = [{FOUR}]", "captions: it is one of a deck's options, so move it under"),
        (f"[options]\nentries = [{FOUR}]", "options.entries: it is one of the pack's own keys, so move it above"),
        (f'entries = [{FOUR}, ["🐺", "Fox"]]', "entries[5]: 'Fox' is also the word of entry 1."),
        (f'entries = [{FOUR}, ["🦊", "wolf"]]', "entries[5]: 'wolf' has the same picture as 'fox'."),
        (f'entries = [{FOUR}, ["🐺"]]', "entries[5]: expected an entry like"),
        (f'entries = [{FOUR}, ["🐺", " "]]', "entries[5]: '🐺' lacks a word."),
        (f'entries = [{FOUR}, ["wolf", "🐺"]]', "entries[5]: the picture library has no 'wolf'."),
        (f'entries = [{FOUR}, ["wolf.png", "wolf"]]', "entries[5]: wolf.png: no such file."),
        (
            f'entries = [{FOUR}, ["🐺", "wolf", "lobo"]]',
            "entries[5]: 'wolf' is given 2 ways, but the pack has 1 language",
        ),
        (f'languages = ["english"]\nentries = [{FOUR}]', "languages: unknown language 'english'."),
        (f'entries = [{FOUR}, {{ word = "a", hint = "b" }}]', "entries[5]: unknown key 'hint'."),
        (f"entries = [{'1, ' * 1001}]", "the limit is 1,000"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_slip_is_named(refusal, text, message):
    assert message in refusal("deck grid2 -n 1 --pictures", own_pack(text))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("hex37 --pictures pets", "has 18 entries, but hex37 needs at least 36. Choose a smaller layout, like grid3"),
        ("grid3 --pictures frm", "frm: no such folder. Did you mean the pack farm?"),
        ("grid3 --pictures addition", "has no pictures"),
        ("grid3 --pictures farm --words alphabet", "farm: a pack brings its own words"),
    ],
)
def test_a_pack_that_does_not_suit_is_refused(refusal, flags, message):
    assert message in refusal(f"deck {flags} -n 1")


def test_the_users_options_win_over_the_packs(cli):
    pack = find_pack(own_pack(f'layout = "grid2"\ntitle = "Mine"\nentries = [{FOUR}]\n[options]\npalette = "mono"'))
    assert pack_deck(pack, {})[1] == {"palette": "mono", "title": "Mine", "pictures": "mine.toml"}
    source, options = pack_deck(pack, {"theme": "farm", "title": "", "words": "alphabet"}, "grid3")
    assert (source.name, options) == ("grid3", {"theme": "farm", "title": "", "words": "alphabet"})
    assert pack_deck(shipped_pack("pets"), {"language": "Spanish"})[1]["title"] == "Bingo de mascotas"
    assert "distinct_sets" in pack_deck(shipped_pack("colours"), {"blank": False})[1]
    assert "distinct_sets" not in pack_deck(shipped_pack("colours"), {"blank": True})[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[options]\nper_page = 0", "mine.toml: per_page: "),
        ("[options]\ncaption = true", "mine.toml: options: unknown key 'caption'. Did you mean captions"),
        ('theme = "autum"', "mine.toml: unknown theme 'autum'. Did you mean autumn"),
        ('layout = "grd4"', "mine.toml: layout: unknown layout 'grd4'."),
    ],
)
def test_a_slip_in_the_options_is_laid_on_the_file(cli, text, message):
    with pytest.raises(InputError) as refused:
        pack_deck(find_pack(own_pack(f"entries = [{FOUR}]\n{text}")), {})
    assert message in str(refused.value)


def test_an_events_games_may_each_have_a_pack(cli):
    own_pack(f"entries = [{FOUR}]", "party/mine.toml")
    own_pack(
        'layout = "grid2"\nplayers = 1\n[[game]]\npictures = "pets"\n[[game]]\npictures = "mine.toml"', "party/e.toml"
    )
    cli("event party/e.toml -o night")
    first, second = (set(row[-4:]) for row in csv_rows("night/cards.csv"))
    assert (first <= set(words_of("pets")), second) == (True, {"fox", "apple", "fish", "acorn"})


def test_an_events_folder_may_be_named_after_its_pack(cli):
    Path("e.toml").write_text('layout = "grid2"\nplayers = 1\npictures = "pets"\n[[game]]\n')
    cli("event e.toml -o pets")
    first = csv_rows("pets/cards.csv")
    cli("event e.toml -o pets")
    assert csv_rows("pets/cards.csv") == first


def test_the_list_has_every_pack(cli):
    listed = {pack["name"]: pack for pack in json.loads(cli("list --json").stdout)["packs"]}
    assert set(listed) == {path.stem for path in shipped("packs").glob("*.toml")}
    assert (listed["farm"]["has_pictures"], listed["addition"]["has_pictures"]) == (True, False)


@pytest.mark.thorough
def test_the_page_takes_a_packs_name_and_never_a_path(web):
    assert "--pictures pets" in json.dumps(proof(web, layout="grid3", pictures="pets"))
    assert "unknown pack" in json.dumps(proof(web, layout="grid3", pictures=str(shipped("packs") / "pets.toml")))
