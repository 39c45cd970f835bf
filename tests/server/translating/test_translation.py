"""Finding phrases, the translator's file, and how the module reads a text."""

import json

import pytest

from kyberlink_server import Unusable
from kyberlink_server.translating import language_file, python_source, template_source
from kyberlink_server.translating.phrases import all_phrases
from kyberlink_server.translating.wordings import phrases_in
from tests.server.reader import translated

GERMAN = [
    ["{who} uses {title} on {list}.", "{who} wirkt auf {list} {title}."],
    ["{list} and {last}", "{list} und {last}"],
    ["{who} hears in their mind: “{message}”", "{who} hört: „{message}“"],
    ["{who} strikes out with {weapon}.", "{who} schlägt mit {weapon} zu."],
    ["{who} loses {number} FP.", "{who} verliert {zahl} EP."],
    ["is stunned", "ist betäubt"],
    ["Confuse", "Verwirren"],
    ["Guard", "Deckung"],
    ["Move", "Bewegen"],
    ["move", "ziehen"],
    ["in sight", "in Sicht"],
    ["Wait", ""],
    *(None, {"Sera": "Slip"}, ["smoke"], [7, 7]),
]
NAMES = ["Sera", "Guard", "Move and Confuse", "R2 (a+b)*", "$& {title}"]
READINGS = {
    "Sera uses Confuse on Guard.": "Sera wirkt auf Guard Verwirren.",
    "Sera uses Wait on Move and Confuse.": "Sera wirkt auf Move and Confuse Wait.",
    "Guard and Sera": "Guard und Sera",
    "$& {title} uses Move on R2 (a+b)*.": "$& {title} wirkt auf R2 (a+b)* Bewegen.",
    "Sera is stunned. Who knows why? In sight": "Sera ist betäubt. Who knows why? In Sicht",
    " 3D+2, in sight; Vibro Axe (move) ": " 3D+2, in Sicht; Vibro Axe (ziehen) ",
    "Sera hears in their mind: “Move”": "Sera hört: „Move“",
    "Sera strikes out with Vibro Axe.": "Sera schlägt mit Vibro Axe zu.",
    "smoke and mirrors": "smoke and mirrors",
    "Confuse the enemy": "Confuse the enemy",
    "Sera loses 2 FP.": "Sera loses 2 FP.",  # its translation has a wrong placeholder
    "Guard": "Guard",
    "\U000f0000 Sera": "\U000f0000 Sera",
}


def test_the_module_translates_our_words_and_nobody_elses():
    assert dict(zip(READINGS, translated(READINGS, GERMAN, NAMES), strict=True)) == READINGS


def test_a_text_with_countless_readings_is_still_answered():
    """Tried one by one, the readings of any of these would outlast the sun."""
    many = " ".join(f"{{p{n}}}" for n in range(30))
    phrases = [[f"{many} b", f"{many} B"], ["a", "A"], ["{x} a", "{x} A"], ["a {x}", "A {x}"]]
    phrases += [["{x}", "{x}"], ["{x} c", "{x}{x}"], ["{x} c {x}", "{x}{x}"]]
    texts = ["b " + "a " * 100 + "z", "a" + " c" * 100, "a " * 5000]
    assert translated(texts, phrases) == texts


def found_in(reader, source):
    return {phrase for wording in reader.wordings(source) for phrase in phrases_in(wording)}


def test_phrases_are_found_in_python_and_ids_are_not():
    source = '''
"""A docstring."""
NAMES = {"very_easy": "Very Easy", "dim": "faint"}

def tell(play, names, kind: Literal["Near By"]):
    if kind == "Far Off" or re.match("[A-Z] or more", kind):
        play.note("{0} leaps {metres:g} m. {0} hits {1}.", "flying_leap", "leap")
    render("card", hint=replace(old, words="As before"), why="options.kg: it is over max_kg.")
    on = f" on {listed(targets)}" if targets else ""
    raise NotAllowed(f"{names[actor]} cannot use {power.name}{on}.", f"skills.{kind}")
'''
    assert found_in(python_source, source) == {
        *("Very Easy", "faint", "{who} leaps {metres} m.", "{who} hits {who_2}."),
        *("{who} cannot use {power_name} on {list}.", "{who} cannot use {power_name}."),
        *("on {list}", "As before", "it is over max_kg."),
    }


def test_phrases_are_found_in_a_template_and_its_markup_is_not():
    source = """{# A comment. #}
<p class="{{ 'kl-good one' if good }}" title="Ends &amp; costs {{ cost }}" data-do="Use it">
  {{ actor.name }} is {% if far %}far{% else %}near{% endif %}{{ " (secret)" if secret }}.
  <b>Total</b> {{ parts.button("Undo", "undo") }}
</p>"""
    assert found_in(template_source, source) == {
        *("Ends & costs {cost}", "Total", "Undo"),
        *(f"{{actor_name}} is {w}{s}." for w in ("far", "near") for s in ("", " (secret)")),
        "secret",
    }


def test_the_installed_phrases_have_no_code_and_nothing_of_the_terminal():
    phrases = all_phrases()
    assert {"Find a power", "Very Easy", "That character is not yours."} < set(phrases)
    assert "Print the version." not in phrases
    assert [one for one in phrases if "SELECT" in one or "kl-" in one or len(one) > 400] == []


@pytest.fixture
def update(tmp_path, monkeypatch):
    phrases = ["Undo", "Redo", "{who} falls {metres} m.", "{who} hides."]
    monkeypatch.setattr(language_file, "all_phrases", lambda: phrases)

    def update(older=None, encoding="utf-8"):
        if older is not None:
            text = older if isinstance(older, str) else json.dumps(older, ensure_ascii=False)
            (tmp_path / "old.json").write_text(text, encoding)
        source = None if older is None else tmp_path / "old.json"
        report = language_file.write(tmp_path / "kyberlink-de", "de", source)
        return report, json.loads((tmp_path / "kyberlink-de/de.json").read_text("utf-8"))

    return update


OLDER = {
    "OTHER.key": "Bleibt",
    "KYBERLINK": {
        "added": [["Vibro Axe", "Vibroaxt"]],
        "keys": {"pause": "NSCs anhalten", "gone": "Fort"},
        "phrases": [
            ["Undo", "Rückgängig"],
            ["{name} falls {far} m.", "{far}\xa0m tief fällt {name}."],
            ["{who} hides.", "{wer} versteckt sich."],
            ["No longer said.", "Nicht mehr gesagt."],
            ["Never translated.", ""],
        ],
    },
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_older_file_loses_no_translation(update, encoding):
    report, written = update(OLDER, encoding)
    assert written["KYBERLINK.phrases"] == [
        ["Undo", "Rückgängig"],
        ["Redo", ""],
        ["{who} falls {metres} m.", "{metres}\xa0m tief fällt {who}."],
        ["{who} hides.", "{wer} versteckt sich."],
    ]
    assert written["KYBERLINK.stale"] == [
        ["keys.gone", "Fort"],
        ["No longer said.", "Nicht mehr gesagt."],
    ]
    assert (written["KYBERLINK.keys.pause"], written["OTHER.key"]) == ("NSCs anhalten", "Bleibt")
    assert written["KYBERLINK.added"] == [["Vibro Axe", "Vibroaxt"]]
    untouched = [key for key, own in written.items() if own not in ("NSCs anhalten", "Bleibt")]
    missing = len(untouched) - len(["phrases", "added", "stale", "originals"]) + len(["Redo"])
    assert f"4 translated, {missing} missing, 2 stale, 1 with wrong" in report
    assert "{wer} versteckt sich.\n    should have {who}" in report
    assert update() == (report, written)


def test_a_key_whose_english_has_changed_takes_the_new_english(update):
    older = {
        "pair": "Link up",
        "retry": "Erneut",
        "originals": [["pair", "Link up"], ["retry", "Redial"]],
    }
    _, written = update({"KYBERLINK": older})
    assert (written["KYBERLINK.pair"], written["KYBERLINK.retry"]) == ("Pair", "Try again")
    assert written["KYBERLINK.stale"] == [["Redial", "Erneut"]]


def test_the_file_in_the_folder_outranks_an_older_one_and_the_manifest_is_kept(update, tmp_path):
    update(OLDER)
    manifest = tmp_path / "kyberlink-de/module.json"
    fields = json.loads(manifest.read_bytes())
    assert (fields["id"], fields["languages"][0]["path"]) == ("kyberlink-de", "de.json")
    manifest.write_text("mine")
    _, written = update({"KYBERLINK.phrases": [["Undo", "Zurück"], ["Redo", "Wieder"]]})
    assert written["KYBERLINK.phrases"][:2] == [["Undo", "Rückgängig"], ["Redo", "Wieder"]]
    assert ["Undo", "Zurück"] in written["KYBERLINK.stale"]
    assert manifest.read_text() == "mine"


@pytest.mark.parametrize(
    ("older", "cause"),
    [
        ('{"KYBERLINK.pair": "a",}', "Remove the comma"),
        ('{"KYBERLINK.pair": "a", "KYBERLINK.pair": "b"}', "given twice"),
        ({"id": "kyberlink-de"}, "not a language file"),
        ({"KYBERLINK.phrases": {"Undo": "Zurück"}}, "should be a list"),
        ({"KYBERLINK.phrases": [["Undo", "Zurück"], ["Redo"]]}, "entry 2"),
        ({"KYBERLINK.pair": 3}, "should be text"),
    ],
)
def test_a_damaged_file_is_refused_and_nothing_is_written(update, tmp_path, older, cause):
    with pytest.raises(Unusable, match=cause):
        update(older)
    assert not (tmp_path / "kyberlink-de").exists()


@pytest.mark.parametrize(("folder", "code"), [("kyberlink-de", "../de"), ("My German", "de")])
def test_a_name_that_foundry_would_not_take_is_refused(tmp_path, folder, code):
    with pytest.raises(Unusable, match="like"):
        language_file.write(tmp_path / folder, code, None)
