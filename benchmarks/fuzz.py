"""Coverage-guided fuzzing, outside CI: python -m benchmarks.fuzz TARGET SECONDS

The targets are commands, saves, imports, pdfs and phones.

It needs `pip install atheris`. Anything but a result or a Refusal is a finding. So is a Fault,
which is how the tracker refuses a line that crashed it, and an input that takes over 10 seconds
or 2 GB.
"""

import asyncio
import json
import os
import re
import sys
import tempfile
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from random import Random
from unittest.mock import Mock, patch

import atheris
import yaml

from tests import lines, samples, typeset

with atheris.instrument_imports(include=["wfrp_tracker"]):
    from wfrp_tracker.engine.encounter.history import History
    from wfrp_tracker.games.registry import GRAMMAR, RULESETS
    from wfrp_tracker.importers import formats
    from wfrp_tracker.importers.foundry.packs import read_pack
    from wfrp_tracker.importers.pdf import book  # noqa: F401 - it is imported lazily.
    from wfrp_tracker.importers.spreadsheets.combatants import as_csv
    from wfrp_tracker.model.profile import Profile
    from wfrp_tracker.model.refusal import Fault, Refusal
    from wfrp_tracker.model.value import adapter
    from wfrp_tracker.session.intake import take_in, take_in_spells, take_in_tables
    from wfrp_tracker.session.library import Library
    from wfrp_tracker.session.tracker import Tracker
    from wfrp_tracker.storage.journal import Journal
    from wfrp_tracker.storage.save_format import Header, read_save
    from wfrp_tracker.ui.app import TrackerApp
    from wfrp_tracker.ui.fight.phones import Phones
    from wfrp_tracker.ui.preview import preview_lines
    from wfrp_tracker.views import headlines, players, report, script_output
    from wfrp_tracker.web.feed import table_json
    from wfrp_tracker.web.messages import Answer, ToTheGM

ROOT = Path(__file__).parents[1]
EXTRAS = {
    "wfrp": [
        "set an int=60 fel=50 lore=fire spell=Lash:2:missile3 spell=Bark:3:t+10:rounds=wpb"
        " spell=Sleet:8 prayer=Valour:ws+10:rounds2 trait=Frenzy talent=Feint heal=40"
        " talent=Surgery m=4 weapon=Crossbow:9:ranged:reload1",
        "add Horse ally t=40 w=20 size=large",
    ],
    "dh": [
        "set an psy=3 power=Needle:8:damage=1d10 power=Veil:4:sustained:dodge+10"
        " talent=Swift Attack weapon=Gun:1d10+3:auto6:clip9:range30"
    ],
}
# Who plays each part in the verbs' examples.
PARTS = {r"\b(?:vex|ilsa|ulf|orla|cora)\b": "anka", r"\b(?:mira|ilse)\b": "bruno"}
PARTS |= {r"\b[gt](?=\d)": "m"}
# Lines that only work once others have.
SEQUELS = [
    "out m1\nback m1",
    "end fight\naftermath\nsleep anka 34\ndays 3\nstart",
    "engage anka m1\nretreat anka\nengage anka m1\ndisengage anka\nengage anka m1\nflee m1",
    "set m1 secret\nreveal m1\nhide m1\nunhide m1",
    "anka prone\nstand anka\nanka ablaze\nrecover anka ablaze 35\nanka stunned\nresolve anka",
    "anka onfire\nextinguish anka\nbruno bloodloss\nstaunch bruno by anka\ntreat bruno by anka",
    "anka -5\ndraught anka\ntreat anka by anka\ninjury bruno Stump amputation\nsurgery br by anka",
    "cover anka 4\nadvance anka\nsprint anka",
    "mount anka on horse\ndismount anka\nundo\nredo",
    "a m1 by anka with crossbow\nreload anka\nchannel sleet by anka 05\ninterrupt anka",
    "a m1 by anka with gun 99\nunjam anka\nreload anka\nmanifest veil by anka dice=9,8\n"
    "sustain veil by anka",
    "cast bark by anka at anka 01\ndispel bark by anka\npray valour by anka at anka",
    "t anka ag 99\nfortune anka 98\ndarkdeal anka 97\nresilience anka 11\nfate anka reroll",
    "a anka by m1 11 99\ndeflect\nkill anka\nfate anka\nfix hard",
    "mishap anka minor\nmishap anka shock\nterror anka 2\nunset anka axe\nturn bruno",
    "number m1 5\nnumber m1 1\nbruno bleeding\nbandage bruno by anka",
    "option advantage group\nadv anka +5\nspend anka effort 3\nrules core\nrules dh",
]


@contextmanager
def may_be_refused():
    try:
        yield
    except Fault:
        raise
    except Refusal:
        pass


def tracker_at(history, library):
    journal = Journal(None, Header(""))
    journal.history = history
    return Tracker(journal, library, seed=1)


def look_at(tracker):
    history = tracker.history
    json.dumps(script_output.as_json(history, script_output.as_text(tracker.scene)))
    table_json(players.players_view(history))
    report.as_markdown(report.summarise(history, ""))
    tracker.second_thoughts()
    for step in history.steps[-8:]:
        headlines.headlines(tracker.encounter, step.events)


def commands():
    """The first byte chooses the rule set. The verbs that the seeds never carry out are listed."""
    library, starts, carried_out = Library(), [], set()
    for name, rules in RULESETS.items():
        tracker = Tracker(Journal(None, Header("", name)), library, seed=1)
        for line in (*lines.CAST[rules.game], *EXTRAS[rules.game], "start"):
            tracker.submit(line)
        starts.append((tracker.history.before(0), tracker.history.steps))

    def one(data):
        empty, steps = starts[sum(data[:1]) % len(starts)]
        history = History(empty)
        for step in steps:
            history.do(step)
        tracker = tracker_at(history, library)
        with library.all_or_nothing(dry_run=True):
            for line in data[1:].decode(errors="replace").split("\n")[:8]:
                preview = tracker.preview(line, "m2")
                preview_lines(preview)
                with may_be_refused():
                    tracker.submit(line, "m2")
                    carried_out.add(preview.verb and preview.verb.name)
                if isinstance(preview.refusal, Fault):
                    raise preview.refusal
            look_at(tracker)

    seeds, choose = [], Random(1).choice
    for at, rules in enumerate(RULESETS.values()):
        verbs = GRAMMAR.verbs_of(rules)
        said = [each for verb in verbs for each in verb.examples]
        for pattern, part in PARTS.items():
            said = [re.sub(pattern, part, each) for each in said]
        said += [
            re.sub(r"\{(\w+)\}", lambda slot: choose(lines.PARTS[slot[1]]), form)
            for form in dict.fromkeys(lines.FORMS)
        ]
        scripts = [f"a m3 78 21\n{a}\n{b}\nround" for a, b in pairwise(said)]
        seeds += [bytes([at]) + each.encode() for each in scripts[::2] + SEQUELS]
    for seed in seeds:
        one(seed)
    every = {verb.name for rules in RULESETS.values() for verb in GRAMMAR.verbs_of(rules)}
    print("Verbs that no seed carries out:", *sorted(every - carried_out), flush=True)
    return one, seeds


def saves():
    library = Library()

    def one(data):
        with may_be_refused(), library.all_or_nothing(dry_run=True):
            tracker = tracker_at(read_save(data, "save").history, library)
            look_at(tracker)
            for line in ("undo", "redo", "fix roll=5", "undo step=-2", "round", "next"):
                with may_be_refused():
                    tracker.submit(line)
            look_at(tracker)

    paths = [*ROOT.glob("saves/*.jsonl"), *ROOT.glob("tests/storage/released/v*/saves/*.jsonl")]
    return one, [each.read_bytes() for each in paths]


def more_imports():
    """The formats that the tests' own seeds leave out."""
    said = {key: {"value": "Willpower Bonus yards"} for key in ("range", "target", "duration")}
    spell = samples.item("spell", "Glim", [samples.adds("ws", 5)], cn={"value": 2}, **said)
    bow = {"weaponGroup": {"value": "bow"}, "range": {"value": "SBx2"}, "damage": {"value": "SB+2"}}
    actor = samples.actor(
        spell,
        samples.item("prayer", "Hymn", damage={"value": "1d10"}, **said),
        samples.item("weapon", "Bow", qualities={"value": [{"name": "impale"}]}, **bow),
        samples.item("armour", "Coif", worn=True, AP={"head": 2}, APdamage={"head": 1}),
        samples.item("skill", "Dodge", characteristic={"value": "ag"}, advances={"value": 5}),
        samples.item("talent", "Hardy", advances={"value": 2}),
        effects=[{"statuses": ["stunned"]}],
    )
    results = [{"range": [1, 100], "text": "<b>Gash</b><br>Gain 2 Bleeding Conditions."}]
    table = {"name": "Head Critical Wounds", "results": results}
    down = "".join(f"| {key.upper()} | 30 | 5 | 35 |\n" for key in samples.KEYS)
    texts = [
        *map(json.dumps, (actor, spell, table, {"actors": [actor], "tables": [table]})),
        f"{json.dumps(actor)}\n{json.dumps(spell)}\n",
        yaml.safe_dump(actor),
        "Name,CN,Range,Target,Duration,Damage,Lore,Effects\nGlim,2,WP yards,1,6 rounds,3,Fire,ws+5",
        "# Arm Critical Wounds\n\n| Roll | Description | Wounds | Additional Effects |\n|-|-|-|-|\n"
        "| 01-00 | Gash | 2 | Gain 1 Bleeding Condition, and pass a Test or gain Prone. |\n",
        "Fumbles\nRoll;Name;Changes;Duration;Test;Rolls\n01-00;Slip;ws-10;2 rounds;cool;1\n",
        f"# Eel\n\n| | Initial | Advances | Total |\n{down}\n## Skills\n\n| Skill | Total |\n"
        "| Dodge | 40 |\n\n**Spells:** Dart (CN 0)\n**Armour:** Mail (Body 2)\n",
    ]
    pack = samples.as_a_log(("!actors!a", actor | {"items": ["b"]}), ("!actors.items!a.b", spell))
    knight = Library().profile("wfrp", "knight")
    return [*map(str.encode, texts), as_csv([knight]), b"\0" + pack]


def imports():
    """What follows a first byte of 0 is the log of a Foundry pack."""
    library, pack = Library(), Path(os.environ["WFRP_TRACKER_HOME"], "pack")
    pack.mkdir()

    def content_of(data):
        if not data.startswith(b"\0"):
            return data
        (pack / "000001.log").write_bytes(data[1:])
        return read_pack(pack, lambda _: None)

    def one(data):
        for game in ("wfrp", "dh"):
            with may_be_refused(), library.all_or_nothing(dry_run=True):
                table, _ = formats.read_table(content_of(data), "table", game)
                take_in_tables(library, {"head": table}, replace=True)
        with may_be_refused(), library.all_or_nothing(dry_run=True):
            found = formats.read_profiles(content_of(data), "file")
            as_csv(found.profiles)
            for each in found.profiles:
                adapter(Profile).validate_json(json.dumps(each, default=Profile.stored_fields))
            take_in(library, found.profiles)
            take_in_spells(library, found.spells)

    return one, samples.SEEDS + more_imports()


def pdfs():
    """The seeds are not compressed, so that a changed byte moves or resizes a word."""

    def one(data):
        with may_be_refused(), typeset.read_in_this_process():
            as_csv(formats.read_profiles(b"%PDF-" + data, "book.pdf").profiles)

    rows = [["Roll", "Effect"], ["01–50", "Hum: Gain 1 Prone Condition."], ["51–00", "Hiss."]]
    block = typeset.block("OX (2)", 1, "Traits: Weapon +7")
    parts = (
        [block, typeset.prose(), [typeset.COLUMN_BREAK], typeset.block("EEL", 2), typeset.prose()],
        [typeset.heading("Fumbles"), typeset.table(rows, [50, 150])],
    )
    return one, [typeset.book(*each, pageCompression=0)[5:] for each in parts]


def phones():
    """Each line is an answer from Anka's phone, or else the GM's. `T` is a token that is open."""
    library = Library()
    cast = (*lines.CAST["wfrp"], *EXTRAS["wfrp"], "distance 6", "start")

    async def play(data):
        tracker = Tracker(Journal(None, Header("", "core")), library, seed=1)
        for line in cast:
            tracker.submit(line)
        async with TrackerApp(tracker).run_test() as pilot:
            app = pilot.app
            with patch.object(Phones, "_start", lambda *_: Mock(has_ended=False)):
                app.phones = Phones(app)
            for line in data.decode(errors="replace").split("\n")[:8]:
                app.fight.redraw()
                token = next(iter(app.phones._tokens.values()), "")
                try:
                    answer = adapter(Answer).validate_json(line.replace('"T"', f'"{token}"'))
                except ValueError:
                    if line in ("accept", "decline", "undo", "next", "a anka by m1 11"):
                        app.fight.send(line)
                else:
                    app.phones._receive(ToTheGM(1, "wfrp/anka", answer))
            app.phones = None
        look_at(tracker)

    turn = '{"token":"T","choice":"Crossbow","target":"Mook 1","face":23}'
    die = '{"token":"T","face":99,"roll":false,"decline":false}'
    seeds = [f"{turn}\naccept\n{die}\nundo", f"a anka by m1 11\n{die}\n{die}\ndecline\nnext"]
    return lambda data: asyncio.run(play(data)), [*map(str.encode, seeds)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WFRP_TRACKER_HOME"] = folder
        target, seeds = {each.__name__: each for each in (commands, saves, imports, pdfs, phones)}[
            sys.argv[1]
        ]()
        corpus = Path(folder, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed)
        limits = [f"-max_total_time={sys.argv[2]}", "-timeout=10", "-rss_limit_mb=2048"]
        atheris.Setup(
            [sys.argv[0], str(corpus), *limits, f"-artifact_prefix={tempfile.gettempdir()}/"],
            target,
        )
        atheris.Fuzz()
