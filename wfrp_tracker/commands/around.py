"""The verbs that leave the fight as it is: errands for the tracker or the screen."""

from wfrp_tracker.rules.fields import checked_name
from wfrp_tracker.rules.verb import Errand, Reader, Verb, verb


def _errand(
    form: str, summary: str, about: str, *examples: str, aliases: tuple[str, ...] = ()
) -> Verb:
    """A verb that takes at most a name or a topic, which fills the `{}` of `about`."""
    name, _, takes = form.partition(" ")

    @verb(form, summary, *(examples or [name]), section="Around the fight", aliases=aliases)
    def read(reader: Reader) -> Errand:
        argument = reader.rest("" if takes.startswith("[") else "a name") if takes else ""
        if argument and "NAME" in takes and name != "open":
            checked_name(argument)
        return Errand(name, " ".join(about.format(argument).split()), argument)

    return read


@verb(
    "keep WHO [replace]",
    "Put that profile in the library. One that it replaces goes to the trash.",
    "keep g1",
    section="Around the fight",
)
def _keep(reader: Reader) -> Errand:
    handles = reader.whom(anyone=True)
    replace = reader.keyword("replace") or ""
    return Errand("keep", "put that profile in the library", replace, handles)


@verb(
    "party save [NAME]",
    "Keep the PCs, with their Wounds, Conditions and points, for “add party”.",
    "party save",
    section="Around the fight",
)
def _party(reader: Reader) -> Errand:
    if not reader.keyword("save"):
        reader.missing("“party save”, or “add party”")
    name = reader.rest()
    return Errand("party", "save the PCs as the party", name and checked_name(name))


VERBS = [
    _errand(
        "help [TOPIC]",
        "Keys, commands and the rules.",
        "open help {}",
        "help stunned",
        aliases=("?",),
    ),
    _errand("menu", "The action menu for the selected combatant.", "open the action menu"),
    _errand("palette", "Search all the commands.", "open the command palette"),
    _errand("form", "The form that adds a combatant.", "open the form that adds a combatant"),
    _errand("edit", "The form for the selected combatant.", "edit the selected combatant"),
    _errand("details", "Show or hide the details, on a small screen.", "show or hide the details"),
    _errand("library", "Search, edit and add from the library.", "open the library"),
    _errand("import [FILE]", "Bring in stat blocks, a spreadsheet or actors.", "import {}"),
    _keep,
    _party,
    _errand("forecast", "Play the rest of the fight many times.", "forecast the fight"),
    _errand("report", "Who dealt and took what, so far.", "sum the fight up"),
    _errand(
        "new [NAME]",
        "A new encounter; the PCs may come along.",
        "start a new encounter {}",
        "new The Mill",
    ),
    _errand(
        "open [NAME]",
        "Open a saved encounter, or browse them.",
        "open {}",
        "open The Mill",
        aliases=("saves",),
    ),
    _errand(
        "copy NAME", "Save under a second name too.", "save a copy as {}", "copy Before the ogre"
    ),
    _errand("save", "Says where the fight is saved. It always is.", "say where the fight is saved"),
    _errand("theme [NAME]", "Choose the colours.", "choose the colours {}"),
    _errand("quit", "Leave. Nothing is lost.", "quit", aliases=("exit",)),
]
