"""The commands that search, list a user's feed and keep their profile."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption, opened
from gleanery.cli.output import counted, say, show, show_json, show_table, when
from gleanery.messages import Message
from gleanery.strings import without_controls

if TYPE_CHECKING:
    from gleanery.search.results import Hit, Profile, Results, Snippet, Why

app = typer.Typer()
semantic = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(semantic, name="semantic", help="Search and crawl by meaning, across languages.")

_EXCLUDED = re.compile(r"-(?!-|[hw]$|w[./~]).")
_TAKE_ANY_TEXT = ("--sort", "--in", "--user", "--facet", "--workspace", "-w")
_INTERESTS_SHOWN = 20
_MATCHES = {
    "exact": "holds every word as typed",
    "synonym": "holds every word, some by another name",
    "partial": "holds only part of the query",
}

InOption = Annotated[str | None, typer.Option("--in", metavar="NAME", help="Only this collection.")]
UserOption = Annotated[str, typer.Option("--user", metavar="USER", help="Whose profile to use.")]


class FeedFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    ATOM = "atom"


class _SearchCommand(TyperCommand):
    """Reads `-heavy` and `-warehouse` as words to exclude, and only `-h` and `-w` as options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # The leading space, which `search` takes off again, hides the word from the parser.
        words = [
            f" {arg}" if _EXCLUDED.match(arg) and before not in _TAKE_ANY_TEXT else arg
            for before, arg in pairwise(["", *args])
        ]
        return super().parse_args(ctx, words)


@app.command(cls=_SearchCommand)
def search(
    query: Annotated[
        list[str],
        typer.Argument(
            metavar="QUERY",
            help='Words, "a phrase", -excluded, a OR b, column:value, price:<3000, like:ID.',
        ),
    ],
    collection: InOption = None,
    user: Annotated[
        str | None, typer.Option(help="Rank by this user's interests, and record the search.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Hits on a page.")] = 10,
    page: Annotated[int, typer.Option(min=1, metavar="N", help="The page to show.")] = 1,
    sort: Annotated[
        str | None, typer.Option(help="newest, oldest, a typed column, or -column to descend.")
    ] = None,
    facet: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Count the matches by this column.")
    ] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Use no synonyms and no meaning.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Say why each hit ranks so.")] = False,
    save: Annotated[bool, typer.Option("--save", help="Watch it in --user's feed.")] = False,
    notify: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Save it, and send each new match to this URL."),
    ] = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Search records, pages and patents, in Chinese or English."""
    if (save or notify) and user is None:
        flag = "--save" if save else "--notify"
        raise typer.BadParameter(f"{flag} needs --user, to say whose feed should watch it.")
    if notify:
        from gleanery.notify import Notifier

        Notifier(notify)  # It refuses a URL that nothing can be sent to.
    text, offset = " ".join(map(str.strip, query)), (page - 1) * limit
    with opened(workspace) as ws:
        results = ws.search(
            text, collection, limit, user, offset=offset, exact=exact, sort=sort, facets=facet or ()
        )
        if notify and user is not None:
            for url in notify:
                ws.add_search_alert(text, user, url, collection)
            results.notes.append(Message("notify.alert_set"))
        elif save and user is not None:
            ws.save_search(text, user, collection)
            results.notes.append(Message("cli.search_saved"))
    if as_json:
        show_json(results)
        return
    for rank, hit in enumerate(results, offset + 1):
        _show_hit(rank, hit, explain)
    for column, values in results.facets.items():
        show(f"{column}: " + ", ".join(f"{value.value} ({value.count:,})" for value in values))
    for line in _remarks(results, page):
        say(line)


@app.command()
def feed(
    user: UserOption,
    collection: InOption = None,
    form: Annotated[FeedFormat, typer.Option("--format")] = FeedFormat.TABLE,
    peek: Annotated[bool, typer.Option("--peek", help="Leave the items unread.")] = False,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """List what is new or changed since a user last looked, and fits their interests."""
    from gleanery.search.summary import headline, link

    with opened(workspace) as ws:
        found = ws.feed(user, collection)
        if as_json or form is FeedFormat.JSON:
            show_json(found)
        elif form is FeedFormat.ATOM:
            show(ws.feed_as_atom(found))
        elif found.items:
            show_table(
                ("id", "when", "what", "in", "record", "fits", "link"),
                (
                    (h.id, when(h.seen_at), i.change, h.collection, headline(h), i.fits, link(h))
                    for i, h in ((item, item.hit) for item in found.items)
                ),
            )
        sys.stdout.flush()  # Nothing counts as read until it has been delivered.
        if not peek:
            ws.mark_feed_read(user, found.marks)
    for line in [*found.notes, f"{counted(found.total, 'new or changed record')} for {user}."]:
        say(line)


@app.command()
def profile(
    user: UserOption,
    add: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Give an interest.")
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Remove an interest.")
    ] = None,
    like: Annotated[list[int] | None, typer.Option(metavar="ID", help="Like a record.")] = None,
    dislike: Annotated[list[int] | None, typer.Option(metavar="ID", help="Dislike one.")] = None,
    unsave: Annotated[
        list[str] | None, typer.Option(metavar="QUERY", help="Remove a saved search.")
    ] = None,
    on: Annotated[
        bool | None, typer.Option("--on/--off", help="When off, it neither learns nor ranks.")
    ] = None,
    erase: Annotated[bool, typer.Option("--erase", help="Delete all that is kept.")] = False,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Show, edit, erase or switch off what is kept about a user's interests."""
    with opened(workspace) as ws:
        if erase:
            ws.erase_profile(user)
            say(f"Erased the profile of {user}.")
        ws.edit_profile(user, add=add or (), remove=remove or (), on=on)
        for records, liked in ((like, True), (dislike, False)):
            for record in records or ():
                ws.feedback(record, user, liked)
        for query in unsave or ():
            ws.remove_search(query, user)
        found = ws.profile(user)
        alerts = [
            f"{one.query} ({counted(len(one.urls), 'URL')})" for one in ws.search_alerts(user)
        ]
    if as_json:
        show_json(found)
    else:
        _show_profile(found, alerts)


@semantic.command("on")
def semantic_on(
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME|FOLDER", help="A sentence-transformers model of your choice."),
    ] = None,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Download a sentence model, encode the records, and go by meaning as well as by words."""
    with opened(workspace, create=True) as ws:
        say(Message("semantic.on", name=ws.semantic_on(model).name))
        ws.catch_up_search()


@semantic.command("off")
def semantic_off(workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """Go by words alone, and delete the model and the vectors."""
    with opened(workspace) as ws:
        ws.semantic_off()
    say(Message("semantic.off"))


def _show_hit(rank: int, hit: Hit, explain: bool) -> None:
    from gleanery.search.summary import link, summary

    line, passages = summary(hit)
    indent = " " * (len(str(rank)) + 2)
    labels = [f"[{label}] " for label in ("partial", "gone") if getattr(hit, label)]
    typer.echo(f"{rank}. {''.join(labels)}{' · '.join(map(_highlighted, line))}")
    for passage in passages:
        typer.echo(indent + _highlighted(passage))
    if "url" in hit.fields and (keywords := hit.fields.get("keywords")):
        show(f"{indent}keywords: {keywords}")
    origin = [f"#{hit.id} in {hit.collection}", link(hit) or hit.sources[0]]
    if hit.count > 1:
        origin.append(f"{hit.count} copies from {', '.join(hit.sources)}")
    typer.secho(indent + without_controls(" · ".join(filter(None, origin))), dim=True)
    if explain:
        show(f"{indent}score {hit.score:.3f}: {'; '.join(_reasons(hit.why, hit.liked))}")


def _highlighted(snippet: Snippet) -> str:
    return "".join(
        typer.style(without_controls(text), fg="yellow", bold=True)
        if marked
        else without_controls(text)
        for text, marked in snippet.pieces()
    )


def _reasons(why: Why, liked: bool | None) -> Iterable[str]:
    yield _MATCHES[why.match] + (f" ({', '.join(why.found)})" if why.found else "")
    if why.missing:
        yield f"lacks {', '.join(why.missing)}"
    if why.prominent:
        yield f"{', '.join(why.prominent)} in a title, heading or link"
    if why.meaning is not None:
        yield f"close in meaning ({why.meaning:.2f})"
    yield f"relevance {why.relevance:.2f}"
    if why.boost != 1:
        taste = "interests" if why.boost > 1 else "dislikes"
        yield f"× {why.boost:.2f} for your {taste} ({', '.join(why.interests) or 'this record'})"
    if liked is not None:
        yield "you liked it" if liked else "you disliked it"


def _remarks(results: Results, page: int) -> Iterable[str]:
    yield from results.notes
    for expansion in results.expansions:
        kinds = [f"{name} (narrower)" for name in expansion.narrower]
        yield f"{expansion.word} also finds {', '.join(expansion.synonyms + kinds)}."
    if results.suggestion:
        yield f"Did you mean: {results.suggestion}"
    if results.lag:
        yield f"Another process is indexing; about {counted(results.lag, 'record')} not yet in."
    partial = sum(hit.partial for hit in results)
    yield (
        counted(results.total, "full match", "full matches")
        + (f"; {counted(partial, 'partial hit')} shown." if partial else ".")
        + (f" For more: --page {page + 1}" if results.more and results.hits else "")
    )
    if results.folded:
        yield f"Folded {counted(results.folded, 'duplicate')} into them."


def _show_profile(found: Profile, alerts: list[str]) -> None:
    weights = list(found.interests.items())[:_INTERESTS_SHOWN]
    saved = [s.query + (f" (in {s.collection})" if s.collection else "") for s in found.saved]
    parts = {
        "given": found.given,
        "interests": [f"{word} {weight:+.2f}" for word, weight in weights],
        "searches": found.searches,
        "saved": saved,
        "alerts": alerts,
        "liked": list(map(str, found.liked)),
        "disliked": list(map(str, found.disliked)),
    }
    show(f"The profile of {found.user} is {'on' if found.on else 'off'}.")
    for name, entries in parts.items():
        if entries:
            show(f"{name}: {'; '.join(entries)}")
    if not any(parts.values()):
        show("Nothing is kept.")
