"""Invented patents, written out in every container and generation that gleanery reads."""

import html
import re

PUMP = """\
PT P
PN WO2020111222-A1; US2021123456-A1; US11222333-B2
TI Heat pump for drying hops, has a   valve &lt;5 mm wide
AU ONE A B
   TWO C
AE NORTH (COAST) DRYERS LTD (NCDR-C)
   NORTH (COAST) DRYERS LTD (NCDR-C)
   HOP & VINE CO (HOPV-Non-standard)
GA 202012345X
AB    NOVELTY - The pump runs at 40&#8451; for R&notes; it has a valve.
   USE - For drying hops.
   DESCRIPTION OF DRAWING(S) - The drawing shows the pump.
TF TECHNOLOGY FOCUS - METALLURGY - The valve is brass.
DC Q75 (Refrigeration; heat pumps (F25); X27 (Domestic appliances); J07; 
MC Q75-A02; X27-F
IP F25B-030/02; F26B-003/00; H01M-008/04007
PD WO2020111222-A1   04 Jun 2020   F25B-030/02   202047   Pages: 23   Japanese
   US2021123456-A1   29 Apr 2021      202136      English
   US11222333-B2   11 Jan 2022   F25B-030/02   202204      
AD WO2020111222-A1    WOJP012345    27 Nov 2019
   US2021123456-A1    US17111222    05 Jan 2021
FD  US11222333-B2 Previous Publ. Patent US2021123456
PI JP012345    28 Nov 2018
   US17111222    05 Jan 2021
DS WO2020111222-A1: 
\t\t      (National): AE; AG
\t\t      (Regional): BW; GH
CP    US11222333-B2
      US20190222333-A1      
      US7111222-B2   OLD KILN &                  OVEN CO (OLDK);  KILN LLC (KILN-Non-standard)   THREE D, FOUR E
      US400111-S      
   WO2020111222-A1
      US2021123456-A1   NORTH DRYERS (NCDR)   ONE A B
      CN101222333   
CR US11222333-B2
      A handbook of kilns; second edition, 1999.
UT DIIDW:202012345X
ER
"""  # noqa: E501, W291 (as Derwent writes it)


def family(accession, numbers, title="A kiln", assignees=(), ipc="", year=2019, cites=()):
    """Return a short record in tagged text."""
    first = numbers.split(";")[0]
    fields = {
        "PT": "P",
        "PN": numbers,
        "TI": title,
        "AE": "\n   ".join(assignees),
        "GA": accession,
        "IP": ipc,
        "PD": f"{first}   01 Jul {year + 1}      {year + 1}27      English",
        "PI": f"{first[:2]}123456    02 Jan {year}",
        "CP": "\n      ".join([first, *cites]) if cites else "",
        "UT": f"DIIDW:{accession}",
    }
    return "".join(f"{tag} {value}\n" for tag, value in fields.items() if value) + "ER\n"


KILN = family(
    "2019A00001",
    "US2019222333-A1; CN109111222-A",
    "Kiln with a glazed lining",
    ["NORTH DRYERS KK (NCDR-C)"],
    "F26B-003/02; F27B-001/00",
    2017,
    ["US7111222-B2"],
)
LOOM = family(
    "2021B00002",
    "CN211000111-U",
    "Loom",
    ["HOPE VALLEY MILL (HOPV-Non-standard)"],
    "D03D-047/00",
    2020,
)


def tagged(*records):
    return "\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\n" + "\n".join(records) + "\nEF"


def _fields(record):
    """Each tag of a record with its lines."""
    found = re.findall(r"^([A-Z]{2}) (.*(?:\n(?![A-Z]{2}\b).*)*)", record, re.M)
    return {tag: value.split("\n") for tag, value in found}


def _cell(tag, lines):
    if tag not in ("CP", "CR"):
        return ("    " if tag in ("AB", "DS") else ";  ").join(line.strip() for line in lines)
    groups = re.split(r"\n {3}(?! )", "\n".join(lines))
    return ";  ".join(
        re.sub(r"\n +", ";  ", re.sub(r"\n +", " -- ", g.strip(), count=1)) for g in groups
    )


def table(*records):
    """Return the header and rows of the tab-delimited export, which has no PT or UT."""
    rows = [_fields(record) for record in records]
    tags = list(LABELS)
    return [tags, *([_cell(tag, row.get(tag, [""])) for tag in tags] for row in rows)]


def tab_text(*records):
    header, *rows = table(*records)
    return "".join(f"{line}\n" for line in [" \t ".join(header), *map("\t".join, rows)])


def _markup(lines):
    return "\n   <br>".join(html.escape(line.strip()) for line in lines)


def tagged_html(*records):
    tables = (
        "".join(
            f'<tr>\n<td valign="top">{t} </td><td>{_markup(v)}</td>\n</tr>\n'
            for t, v in _fields(r).items()
        )
        for r in records
    )
    return "\ufeff<table><tr><td>FN</td><td>Web of Science</td></tr>" + "".join(
        f"<table>\n{rows}<tr><td>ER</td><td></td></tr></table><hr>\n" for rows in tables
    )


LABELS = {
    "PN": "Patent Number(s)",
    "TI": "Title",
    "AU": "Inventor(s)",
    "AE": "Patent Assignee Name(s)\n    and Code(s)",
    "GA": "Derwent Primary Accession Number",
    "AB": "Abstract",
    "TF": "Technology Focus/Extension Abstract",
    "DC": "Derwent Class Code(s)",
    "MC": "Derwent Manual Code(s)",
    "IP": "International Patent Classification",
    "PD": "Patent Details",
    "AD": "Application Details and Date",
    "FD": "Further Application Details",
    "PI": "Priority Application Information and Date",
    "DS": "Designated States",
    "CP": "Cited Patent(s)",
    "CR": "Cited Article(s)",
}


def printed_html(*records):
    page = "<table><tr><td>Records printed from Web of Science</td></tr></table><hr>\n"
    for number, record in enumerate(records, 1):
        page += f"<table>\n<tr><td><b>Record {number} of {len(records)}</b></td></tr>\n"
        for tag, lines in _fields(record).items():
            if tag in LABELS:
                page += (
                    f"<tr><td>\n<b>{LABELS[tag]}:</b>\n<value>{_markup(lines)}</value></td></tr>\n"
                )
        page += "</table><hr>\n"
    return page


def grant(number="11222333", cites=(), date="20220111", claim="a brass escapement", root="grant"):
    """Return a document in the XML of 2005 onwards."""
    citations = "".join(
        f"<us-citation><patcit><document-id><country>US</country><doc-number>{cited}</doc-number>"
        "<name>Three</name><date>20060900</date></document-id></patcit>"
        "<category>cited by examiner</category></us-citation>\n"
        for cited in cites
    )
    return f"""\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE us-patent-{root} SYSTEM "us-patent-{root}-v47.dtd" [ ]>
<us-patent-{root} lang="EN">
<us-bibliographic-data-{root}>
<publication-reference><document-id><country>US</country><doc-number>{number}</doc-number>
<kind>{"B2" if root == "grant" else "A1"}</kind><date>{date}</date>
</document-id></publication-reference>
<classifications-ipcr><classification-ipcr><section>F</section><class>25</class>
<subclass>B</subclass><main-group>30</main-group><subgroup>02</subgroup>
</classification-ipcr></classifications-ipcr>
<invention-title>Hop dryer&#x2014;heated</invention-title>
<us-references-cited>{citations}<us-citation><nplcit><othercit>A <i>handbook</i> of kilns.
</othercit></nplcit><category>cited by applicant</category></us-citation></us-references-cited>
<us-parties><inventors><inventor><addressbook><last-name>One</last-name><first-name>A</first-name>
</addressbook></inventor></inventors></us-parties>
<assignees><assignee><addressbook><orgname>North Dryers</orgname></addressbook>
</assignee></assignees>
</us-bibliographic-data-{root}>
<abstract><p>A dryer.</p></abstract>
<description><heading>FIELD</heading><p>It frees CO<sub>2</sub>.</p></description>
<claims>
<claim num="00001"><claim-text>1. A dryer with:<claim-text>{claim}.</claim-text>
</claim-text></claim>
<claim num="00002"><claim-text>2. The dryer of <claim-ref>claim 1</claim-ref>.</claim-text></claim>
</claims>
</us-patent-{root}>
"""


PATDOC = """\
<!DOCTYPE PATDOC SYSTEM "ST32-US-Grant-025xml.dtd" [
<!ENTITY D00000.TIF SYSTEM "D00000.TIF" NDATA TIF>
]>
<PATDOC><SDOBI><B100><B110><DNUM><PDAT>06400111</PDAT></DNUM></B110><B130><PDAT>B1</PDAT></B130>
<B140><DATE><PDAT>20020604</PDAT></DATE></B140></B100>
<B500><B510><B511><PDAT>F25B 3002</PDAT></B511></B510>
<B540><STEXT><PDAT>The &lsquo;&agr;&rsquo; dryer</PDAT></STEXT></B540><B560>
<B561><PCIT><DOC><DNUM><PDAT>D. 400111</PDAT></DNUM></DOC></PCIT><CITED-BY-EXAMINER></B561>
<B562><NCIT><STEXT><PDAT>A handbook.</PDAT></STEXT></NCIT><CITED-BY-OTHER/>
</B562></B560></B500></SDOBI>
<SDOCL><CL><CLM><PARA><PTEXT><PDAT>1. A dryer.</PDAT></PTEXT></PARA></CLM>
<CLM><PARA><PTEXT><PDAT>2. That of </PDAT><CLREF><PDAT>claim 1</PDAT></CLREF></PTEXT></PARA></CLM>
</CL></SDOCL></PATDOC>
"""

EARLY_PUBLICATION = """\
<patent-application-publication><subdoc-bibliographic-information><document-id>
<doc-number>20020111222</doc-number><kind-code>A1</kind-code><document-date>20020815</document-date>
</document-id><technical-information><classification-ipc><classification-ipc-primary>
<ipc>F25B030/02</ipc></classification-ipc-primary></classification-ipc>
<title-of-invention> Early
 dryer </title-of-invention></technical-information></subdoc-bibliographic-information>
<subdoc-claims><claim><claim-text><bold>1.</bold>A dryer.</claim-text></claim>
<claim><claim-text><bold>2.</bold>That of claim 1.</claim-text></claim></subdoc-claims>
</patent-application-publication>
"""

APS = """\
PATN
WKU  040011125
TTL  Old
      dryer
ISD  19770104
NCL  2
INVT
NAM  One; A. B.
CLAS
ICL  F25B 3002
UREF
PNO  3111222
ISD  19631100
FREF
PNO  1,222,333
CNT  GBX
OREF
PAL  A handbook.
CLMS
STM  I claim:
NUM  1.
PAR  1. A dryer with
PA1  a fan.
NUM  2.
PAR  2. The dryer of claim
      1, in brass.
"""


def _google_row(kind, number):
    return f'<tr itemprop="{kind}"><td><span itemprop="publicationNumber">{number}</span></td></tr>'


GOOGLE = f"""\
<!DOCTYPE html><html><head><meta name="citation_patent_number" content="US:11222333"></head><body>
<span itemprop="title">Hop dryer, as a page shows it
</span><dl><dd itemprop="publicationNumber">US11222333B2</dd>
<dd><time itemprop="publicationDate">2022-01-11</time></dd></dl>
<ul itemprop="classifications"><li itemprop="classifications"><span itemprop="Code">F</span></li>
<li itemprop="classifications"><span itemprop="Code">F25B30/02</span></li></ul>
<section itemprop="claims"><div class="claim"><div num="00001" class="claim">1. A dryer.</div></div>
<div class="claim-dependent">
<div num="00002" class="claim">2. That of claim 1.</div></div></section>
<table>{_google_row("backwardReferences", "US7111222B2")}
{_google_row("backwardReferencesFamily", "US5000111A")}
{_google_row("forwardReferencesOrig", "US12000333B2")}
{_google_row("forwardReferences", "US12000111B2")}{_google_row("forwardReferences", "CN115000111A")}
<tr itemprop="detailedNonPatentLiterature"><td><span itemprop="title">A handbook.</span></td></tr>
</table></body></html>
"""

PATFT = """\
<HTML><HEAD><TITLE>United States Patent: 6000111</TITLE></HEAD><BODY>
<TABLE><TR><TD><b>One</b></TD><TD><b> December 14, 1999 </b></TD></TR></TABLE>
<FONT size="+1"> Paged dryer </FONT><CENTER><b>Abstract</b></CENTER><p>A dryer.</p>
<TABLE><TR><TH>Inventors:</TH><TD><B>One; A. B.</B> (Kent, GB)<B>, Two; C.</B> (Kent, GB)</TD></TR>
<TR><TD><b>Current International Class: </b></TD><TD>F25B 30/02&nbsp(20060101)</TD></TR></TABLE>
<CENTER><b>U.S. Patent Documents</b></CENTER>
<TABLE><TR><TD><a>4001112</a></TD><TD>January 1977</TD><TD>One</TD></TR></TABLE>
<CENTER><b>Foreign Patent Documents</b></CENTER>
<TABLE><TR><TD></TD><TD>0111222</TD><TD></TD><TD>Nov 1984</TD><TD></TD><TD>EP</TD></TR></TABLE>
<TABLE><CENTER><b>Other References</b></CENTER><TR><TD><BR>A handbook.. </TD></TR></TABLE>
<CENTER><b><i>Claims</b></i></CENTER><HR><BR><BR>We claim:<BR><BR>1.  A dryer with<BR><BR>a fan.
<BR><BR>2.  That of claim 1.<HR><CENTER><b><i>Description</b></i></CENTER><BR><BR>It dries.
</BODY></HTML>
"""
