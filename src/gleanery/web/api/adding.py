"""Previewing a page, and starting its crawl."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field, create_model

from gleanery.background.process import BackgroundJob
from gleanery.crawl.logins import pasted_login
from gleanery.crawl.options import CrawlRequest, Option, user_options
from gleanery.crawl.preview import Look, Preview, looks
from gleanery.crawl.searches import starts
from gleanery.crawl.second_lists import LIST_LABEL
from gleanery.crawl.single_page import Fetching
from gleanery.crawl.sources import permit_for
from gleanery.crawl.start_urls import checked_url
from gleanery.errors import NotFoundError, UsageError
from gleanery.fetch.guard import Permit
from gleanery.messages import Message
from gleanery.rules import toml
from gleanery.rules.edit import renames, with_names
from gleanery.rules.extract import shown_records
from gleanery.rules.proposal import Proposal
from gleanery.rules.rule import Rule
from gleanery.web.api.routing import Body, Count, LongText, Router, Text
from gleanery.web.api.runs import Started
from gleanery.web.app_state import AppState, Context
from gleanery.web.drafts import NewDraft, Watched
from gleanery.workspace import Workspace

router = Router(tags=["Sources and runs"])


_Login = Annotated[LongText, Field(description="A pasted cURL command, cookies or headers.")]


class PreviewRequest(Body):
    url: Text = ""
    curl: Annotated[LongText, Field(description="The text of a cURL command.")] = ""
    data: LongText = ""
    form: list[Text] = []
    choice: Annotated[int, Field(ge=1, le=100)] = 1
    render: bool | None = None
    headers: list[LongText] = []
    cookies: Annotated[LongText, Field(description="The text of a cookies.txt file.")] = ""
    login: _Login = ""
    examples: Annotated[list[LongText], Field(description="Each as NAME=VALUE.")] = []


class Drafted(Struct):
    id: str


class _Crawl(Body):
    urls: Annotated[list[Text], Field(max_length=1000)] = []
    name: Text = ""
    mode: Literal["list", "details", "site", "topic"] = "list"
    columns: Annotated[
        dict[Text, Text], Field(description="New names for the rule's columns; '' drops one.")
    ] = {}
    cluster: bool = False
    login: _Login = ""
    draft: Annotated[Text, Field(description="Use the rule of this draft.")] = ""


def _field(option: Option, default: Any) -> tuple[Any, Any]:
    # A request must not name the server's files, so it carries their text.
    said = option.help + " Give the file's text." * (option.kind is Path)
    limited = {
        Path: LongText | None,
        list[str]: list[LongText],
        str: Text,
        str | None: LongText | None,
        int: Count,
    }
    kind = (limited | {int | None: Count | None}).get(option.kind, option.kind)
    return kind, Field(default, description=said)


_OPTIONS: dict[str, Any] = {name: _field(option, usual) for name, option, usual in user_options()}
NewCrawl: Any = create_model("NewCrawl", __base__=_Crawl, **_OPTIONS)


@router.post("/preview")
def preview(context: Context, asked: PreviewRequest) -> Preview:
    """Fetch one page and show its list. Nothing is stored."""
    urls, options, permit = _checked(context, asked)
    found = context.workspace.preview(
        urls,
        choice=asked.choice,
        examples=asked.examples,
        render=asked.render,
        permit=permit,
        workspace=context.workspace.path,
        **options,
    )
    return next(found)


@router.post("/drafts")
def add_draft(context: Context, asked: PreviewRequest) -> Drafted:
    """Fetch one page, and keep it for a while to correct its rule on."""
    return Drafted(new_draft(context, asked).id)


def new_draft(context: AppState, asked: PreviewRequest, *, refuses: bool = True) -> NewDraft:
    """Unless it `refuses`, a faulty request gives a draft that has only its problem."""
    look, watched = Look(Preview(asked.url)), None
    try:
        if asked.url or asked.login or asked.curl or refuses:
            look, watched = _look(context, asked)
    except UsageError as error:
        if refuses:
            raise
        look = Look(Preview(asked.url, problem=error.message))
    context.drafts.add(draft := NewDraft(asked, look, watched))
    return draft


def name_for(context: AppState, draft: NewDraft) -> str:
    """Return the collection that a draft's crawl fills unless it is given a name."""
    urls, options, _ = _checked(context, draft.asked)
    return context.workspace.name_for("".join(urls), rule=draft.rule, **options)


@router.post("/crawls")
def start_crawl(context: Context, crawl: NewCrawl) -> Started:
    """Start a crawl, which goes on in the background."""
    options = crawl.model_dump(include=set(_OPTIONS), exclude_unset=True)
    if crawl.mode in ("details", "site"):
        options[crawl.mode] = True
    if crawl.mode != "topic" and (crawl.draft or crawl.mode == "site"):
        options.pop("keywords", None)  # The form sends its hidden fields too.
    for name, option, _ in user_options():
        if option.kind is Path and options.get(name):
            options[name] += "\n"
    if crawl.draft and crawl.mode != "details":
        options.pop("attachments", None)
    options = _with_login(options, crawl.login)
    if crawl.draft and len(crawl.urls) < 2 and crawl.mode in ("list", "details"):
        watched = _watched(context, crawl.urls, options)
        options = watched.filling_in(options) if watched else options
    request = CrawlRequest.of(options)
    if crawl.mode == "topic" and not request.has_topic:
        raise UsageError("crawl.no_keyword")
    if request.walks and crawl.login and (curl := options.pop("curl", None)):
        # A walk starts from the URL, and takes only the login from a copied request.
        options["headers"] = starts(crawl.urls[:1], CrawlRequest(curl=curl))[0].headers
    options.pop("rule", None)
    proposal = None if request.walks else _proposal(context, crawl)
    url, given = "".join(crawl.urls[:1]), proposal and proposal.rule
    name = crawl.name.strip() or context.workspace.name_for(url, rule=given, **options)
    is_shared = False
    if proposal:
        address = starts(crawl.urls[:1], request)[0].address
        if not (is_shared := _save_if_shared(context, name, address, proposal)):
            options["rule"] = toml.dumps(_beside_others(context, name, address, proposal))
    options |= {"urls": crawl.urls, "private_hosts": context.private_hosts}
    context.supervisor.start(BackgroundJob("crawl", [name], options, crawl.cluster, is_shared))
    return Started(name)


def _with_login(options: dict[str, Any], login: str) -> dict[str, Any]:
    pasted = pasted_login(login) if login.strip() else {}
    headers = [*options.get("headers", ()), *pasted.pop("headers", ())]
    return options | pasted | {"headers": headers}


def _checked(context: AppState, asked: PreviewRequest) -> tuple[list[str], dict[str, Any], Permit]:
    # Anything but a URL would be read as the path of a saved page, and one line as a file's.
    texts = {name: f"{text}\n" for name in ("curl", "cookies") if (text := getattr(asked, name))}
    given = {"data": asked.data, "form": asked.form, "headers": asked.headers, **texts}
    options = _with_login(given, asked.login)
    urls = [checked_url(asked.url)] if asked.url or "curl" not in options else []
    typed = starts(urls, CrawlRequest.of(options))[0].typed
    return urls, options, permit_for([*typed, *urls], context.private_hosts)


def _look(context: AppState, asked: PreviewRequest) -> tuple[Look, Watched | None]:
    """Return a page's preview: by its saved rule, if it is watched already and that reads it."""
    urls, options, permit = _checked(context, asked)
    watched = _watched(context, urls, options)
    options["render"] = asked.render
    options = watched.filling_in(options) if watched else options
    search: dict[str, Any] = {
        name: options[name] for name in ("curl", "data", "form") if name in options
    }
    login = options["headers"], options.get("cookies")
    fetching = Fetching(*login, options["render"], permit, context.workspace.path, search)
    saved = watched.rule if watched else None
    scripted = saved if saved and (saved.request or saved.browser) else None
    look = next(looks(urls, fetching, scripted, "", 1 if scripted else asked.choice))
    if not (saved and asked.choice == 1 and (rows := look.read(saved))):
        return look, watched
    records = shown_records(saved, rows)
    preview = replace(look.preview, rule=saved, records=records, problem="", notes=[])
    return look._replace(preview=preview), watched


def _watched(context: AppState, urls: list[str], options: dict[str, Any]) -> Watched | None:
    workspace, address = context.workspace, starts(urls, CrawlRequest.of(options))[0].address
    try:
        name = workspace.name_for("".join(urls), **options)
        own = workspace.source(name, address).options
        editor = workspace.rule_editor(name, source=address)
    except NotFoundError:
        return None
    return Watched(editor.as_shown(), own, editor.login(), [*_lists_of(workspace, address)])


def _lists_of(workspace: Workspace, address: str) -> Iterator[Rule]:
    """Yield the rule of each list of a page that is watched, in any collection."""
    for name in (collection.name for collection in workspace.collections()):
        with suppress(NotFoundError):
            # The whole address would name the first list alone.
            for rule in workspace.rules(name, source=address.partition("//")[2]):
                own = (each for each in rule.sources if each.partition(LIST_LABEL)[0] == address)
                if source := next(own, None):
                    yield workspace.rule_editor(name, source=source).as_shown()


def _proposal(context: AppState, crawl: Any) -> Proposal | None:
    """Return the rule that a crawl is to be given, or None if it would learn the same."""
    if crawl.rule:
        rule = toml.loads(crawl.rule)
        # Names are given to a preview's columns, which later pages may add to.
        named = replace(with_names(rule, crawl.columns), learns=rule.learns or bool(crawl.columns))
        return Proposal(rule, 0).then(named, "")
    if not crawl.draft:
        return None
    if not isinstance(draft := context.drafts.get(crawl.draft), NewDraft):
        raise NotFoundError("edits.no_draft")
    is_untouched = not (draft.steps[1:] or draft.has_saved_rule or draft.asked.choice > 1)
    if is_untouched or not draft.rule:
        return None
    if crawl.urls[:1] not in ([], [draft.asked.url]):
        raise UsageError("edits.look_first")
    return replace(draft.proposal, rule=replace(draft.rule, learns=True))


def _save_if_shared(context: AppState, name: str, address: str, proposal: Proposal) -> bool:
    """Save a change to a watched list for all the sources that share its rule, if any do."""
    try:
        editor = context.workspace.rule_editor(name, source=address)
    except (NotFoundError, UsageError):
        return False
    shown, addresses = editor.as_shown(), [each.address for each in editor.sources]
    if not (addresses[1:] and address in addresses and shown.records == proposal.rule.records):
        return False
    rule = replace(proposal.rule, learns=shown.learns, details=shown.details)
    if rule != shown:
        known = {old: new for old, new in proposal.renamed.items() if old in shown.names}
        edit = editor.unchanged.then(shown, "").then(
            rule, Message("rules.edited"), renames(shown, rule) | known
        )
        context.supervisor.end_reread(name)
        context.workspace.set_rule(name, edit, source=address, reread=False)
    return True


def _beside_others(context: AppState, name: str, address: str, proposal: Proposal) -> Rule:
    """Have a further source's labels hold in a collection that has those columns already."""
    workspace, rule = context.workspace, proposal.rule
    if all(each.name != name for each in workspace.collections()):
        return rule
    held = {each.name: each for each in workspace.columns(name).columns if not each.hidden}
    shared = {label for label, each in held.items() if each.fields and address not in each.fields}
    for old, new in proposal.renamed.items():
        if old in shared and new not in held and old not in rule.names:
            workspace.rename_rule_column(name, old, new)
    # A column that other sources show cannot be hidden for one, so that one does not read it.
    is_needed = (len(rule.key_names) == 1) and rule.key_names
    kept = [
        c
        for c in rule.columns
        if not (c.hidden and c.name in shared) or c.name in (is_needed or ())
    ]
    identity = tuple(each.name for each in kept if each.name in rule.identity)
    return replace(rule, columns=tuple(kept), identity=identity)
