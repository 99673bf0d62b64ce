"""A report as HTML: a fragment for a notebook, or a whole file that needs nothing else."""

import base64
import hashlib
import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.reports.contents import DEPENDS, HOLDS, UNKNOWN, Conclusion, Contents, Section
from ghoulash_lab.reports.exhibits import ALARM, CALM, OPEN, Example, table_html
from ghoulash_lab.studies.report import in_words
from ghoulash_lab.studies.verdicts import opening

MOST_CAUSES = 2

_LOOKS = {HOLDS: CALM, DEPENDS: ALARM, UNKNOWN: OPEN}
_FILE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
body {{ margin: 0; padding: 5vw max(16px, 50vw - 27em); font: 16px system-ui, sans-serif; }}
body {{ color: #1f2422; background: #fff; }}
@media screen and (prefers-color-scheme: dark) {{
  :root {{ color-scheme: dark; }}
  body {{ color: #e4e6e3; background: #161917; }}
}}
@media print {{ body {{ padding: 0; font-size: 9.5pt; }} }}
@page {{
  margin: 16mm 17mm 18mm;
  @bottom-right {{ content: counter(page) " / " counter(pages); font: 8pt system-ui, sans-serif; }}
}}
</style>
</head>
<body>
{body}
</body>
</html>
"""


def whole_file(contents: Contents) -> str:
    """The browser is told to make no request, and to run no script but an example game's."""
    parts = [part for section in contents.evidence for part in section.parts]
    examples = [*(finding.example for finding in contents.findings), *parts]
    players = (each.player for each in examples if isinstance(each, Example))
    # A frame inherits our policy, so ours must allow what its own does.
    scripts = {re.findall("script-src ('[^']+')", player)[0] for player in players}
    policy = (
        f"default-src 'none'; script-src {' '.join(sorted(scripts)) or repr('none')}; "
        "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    )
    title = escape(f"{contents.title}: {contents.kind.lower()}")
    return _FILE.format(policy=policy, title=title, body=fragment(contents))


def fragment(contents: Contents) -> str:
    # Two reports in one notebook must not share their links.
    words = repr([contents.title, contents.byline, *(f.statement for f in contents.findings)])
    name = "glr-" + base64.b32encode(hashlib.sha256(words.encode()).digest()[:5]).decode().lower()
    anchors = {id(section): f"{name}-{n}" for n, section in enumerate(contents.evidence, 1)}
    numbers = {id(finding.evidence): n for n, finding in enumerate(contents.findings, 1)}

    def sections(kind: str, heading: str, listed: Sequence[Section]) -> str:
        made = []
        for section in listed:
            anchor, number = anchors.get(id(section)), numbers.get(id(section))
            badge = f'<span class="glr-number">{number}</span>' if number else ""
            title = f"<h3>{badge}{escape(section.title)}</h3>" if section.title else ""
            start = f'<section id="{anchor}">' if anchor else "<section>"
            made.append(f"{start}{title}{_parts(section.parts)}</section>")
        return f'<div class="glr-{kind}"><h2>{heading}</h2>{"".join(made)}</div>' if made else ""

    findings = "".join(
        _finding(number, finding, anchors[id(finding.evidence)])
        for number, finding in enumerate(contents.findings, 1)
    )
    missing = f'<p class="glr-missing">{escape(contents.missing)}</p>' * bool(contents.missing)
    style = (Path(__file__).parent / "page.css").read_text(encoding="utf-8")
    # The last two classes stop MathJax from reading dollar signs as formulas.
    return (
        f'<div class="glr tex2jax_ignore mathjax_ignore"><style>{style}</style>'
        f'<header><p class="glr-topic">{escape(contents.kind)}</p><h1>{escape(contents.title)}</h1>'
        f'<p class="glr-quiet">{escape(contents.byline)}</p></header>{missing}'
        f'<div class="glr-preface">{_parts(contents.preface)}</div>'
        + (f"<h2>Findings</h2>{findings}" if findings else "")
        + sections("evidence", "Evidence", contents.evidence)
        + sections("method", "Method", contents.method)
        + "</div>"
    )


def label_text(finding: Conclusion) -> str:
    causes = list(finding.depends_on)
    causes[MOST_CAUSES:] = ["more"] if causes[MOST_CAUSES:] else []
    on = f" on {in_words(causes)}" if causes else ""
    return opening(finding.label) + on


def _finding(number: int, finding: Conclusion, anchor: str) -> str:
    label = ""
    if finding.label:
        label = (
            f'<b class="glr-label glr-{_LOOKS[finding.label]}">{escape(label_text(finding))}</b>'
        )
    topic = f'<span class="glr-topic">{escape(finding.topic)}</span>' * bool(finding.topic)
    return (
        f'<div class="glr-finding"><span class="glr-number">{number}</span><div>'
        f"<h3>{escape(finding.headline)} {topic}</h3><p>{escape(finding.statement)}</p>"
        f'<p class="glr-support">{label} <span>{escape(finding.support)}</span> '
        f'<a href="#{anchor}">See the evidence</a></p>'
        f"{finding.example.html() if finding.example else ''}</div></div>"
    )


def _parts(parts: Iterable[Part]) -> str:
    return "".join(table_html(p) if isinstance(p, PageTable) else p.html() for p in parts)
