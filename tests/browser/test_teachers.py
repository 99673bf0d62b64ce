"""The site's page for teachers, and the lessons' words, on a phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from ghoulash_lab.app import builder
from ghoulash_lab.language import LANGUAGES
from tests.browser.site import DROP, MISFITS, button, device, download, saved, static_host

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    builder.write_site(builder.site(None, "en", print), folder)
    with static_host(folder) as host:
        yield host.url


def printed_pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_a_teacher_drops_a_sheet_and_prints_for_a_class(browser, url):
    with device(browser, url, **PHONE) as context:
        page = context.new_page()
        page.goto(url)
        page.get_by_role("link", name="For teachers").wait_for()
        page.evaluate(DROP, {"<i>7B.csv": "Name,<b>First,Second\nAna,3,4\nBen,1,1\n"})
        page.get_by_label("<b>First").check()
        page.get_by_label("Second").check()
        found = page.locator(".gl-collect [role=status]")
        expect(found).to_contain_text("Students: 2. Choices: 4.")
        expect(found).to_contain_text("<i>7B.csv")

        page.get_by_label("Lesson").select_option("8")
        page.get_by_label("Students").fill("3")
        button(page, "Worksheets").click()
        code = page.locator(".sheet-code b").first.text_content()
        assert printed_pages(page, "A4") == printed_pages(page, "Letter") == 3
        saved(page)

        page.goto(f"{url}?lang=es#/teachers")
        expect(found).to_contain_text("Estudiantes: 2. Elecciones: 4.")
        expect(page.get_by_label("Second")).to_be_checked()
        button(page, "Su solucionario").click()
        expect(page.locator(".sheet-key tbody th").first).to_have_text(code)
        assert page.evaluate(MISFITS) == []


def test_two_students_files_never_mix(browser, url, tmp_path):
    def work(name, *parts):
        values = {f"page/lesson/{part}": {"0": name} for part in parts}
        values["page/work/owner"] = {"name": name}
        records = [{"id": id, "saved": 1, "value": json.dumps(values[id])} for id in sorted(values)]
        return {"format": "ghoulash-lab work", "version": 1, "records": records}

    ana = work("Ana", "01-third-shot/derive-1.typed", "02-long-run/derive-2.typed")
    ben = work("Iñaki <b>", "01-third-shot/practise-1.typed")
    with device(browser, url, **PHONE) as context:
        context.route("**/worker.js", lambda route: route.abort())  # a file needs no Python
        page = context.new_page()
        page.goto(f"{url}#/lesson/01-third-shot")
        page.get_by_role("link", name="My games").click()
        for file, agrees, told, kept in [
            (ana, False, "now in this browser", ana),
            (ben, False, "Nothing was added", ana),
            (ben, True, "now in this browser", ben),
        ]:
            page.evaluate("agrees => { window.confirm = () => agrees; }", agrees)
            page.evaluate(DROP, {"a.json": json.dumps(file)})
            expect(page.locator("#alerts")).to_contain_text(told)
            button(page, "Dismiss").click()
            copy = download(page, button(page, "Download all my work"), tmp_path)
            records = json.loads(copy.read_text())["records"]
            assert [each for each in records if "/scroll" not in each["id"]] == kept["records"]
        expect(page.get_by_label("Your name")).to_have_value("Iñaki <b>")
        page.get_by_label("Your name").fill("Eva / 3B")
        saved(page)
        page.reload()
        assert "-Eva-3B-" in download(page, button(page, "Download all my work"), tmp_path).name


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_lessons_words_and_formulas_fit(browser, url, lang):
    with device(browser, url, **PHONE) as context:
        context.route("**/worker.js", lambda route: route.abort())  # the words need no Python
        page = context.new_page()
        page.goto(f"{url}?lang={lang}")
        cards = page.locator("a[href^='#/lesson/']")
        expect(cards).to_have_count(8)
        links = cards.evaluate_all("all => all.map(a => [a.href, a.querySelector('h3').innerText])")
        for address, title in links:
            page.goto(address)
            expect(page.locator("h1")).to_have_text(title)
            page.locator(".katex").first.wait_for()
            page.evaluate("document.fonts.ready.then(() => {})")
            assert page.evaluate(MISFITS) == []
