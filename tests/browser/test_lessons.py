"""One of our own lessons in the app, as a student with no code takes it."""

from playwright.sync_api import expect

from ghoulash_lab.classroom.bank import LESSONS
from tests.browser.hosts import HOME_PICTURES, Tab, open_host
from tests.browser.lab import PATIENCE

# Timers run late, as the widget manager's does while it looks for a widget's state. And the browser
# stalls for longer than anywidget allows a script to load.
A_BUSY_BROWSER = """{
    const later = setTimeout, address = URL.createObjectURL;
    window.setTimeout = (work, ms, ...rest) => later(work, ms === 100 ? 8000 : ms, ...rest);
    URL.createObjectURL = (script) => {
        URL.createObjectURL = address;
        for (const end = Date.now() + 2500; Date.now() < end; );
        return address(script);
    };
}"""


def test_a_student_takes_a_lesson_in_a_busy_browser(browser, tmp_path):
    command = ("-Pm", "ghoulash_lab", "app", "--no-browser")
    with open_host(tmp_path, *command) as app, Tab(browser, app.url, without=HOME_PICTURES) as tab:
        page, steps = tab.page, LESSONS[3].steps()
        expect(page.locator("a[href^='/lesson/']")).to_have_count(len(LESSONS))
        page.add_init_script(A_BUSY_BROWSER)
        page.get_by_role("link", name="coin flip").click()
        expect(page.locator(".gl-root")).to_have_count(5, timeout=PATIENCE * 1000)
        expect(page.locator("mjx-container mjx-mfrac").first).to_be_visible()
        expect(page.get_by_role("cell", name="With three")).to_be_visible()
        words = page.inner_text("body")
        assert "import" not in words
        assert "In Python" not in words
        assert f"{float(steps[2].answer):.1%}" not in words

        page.get_by_label("Exactly half").check()
        page.get_by_role("button", name="Lock it in").click()
        page.get_by_role("button", name="Run 100", exact=True).click()
        expect(page.locator(".gl-explorer").first).to_contain_text("Trials run: 100")
        derivation = page.locator(".gl-derive")
        box = derivation.get_by_label("Answer to question 3")
        for answer, said in (("1/2", "On which side"), (steps[2].answer, "1 of 5 right")):
            box.fill(str(answer))
            box.press("Enter")
            expect(derivation).to_contain_text(said)
        page.get_by_role("button", name="Show the answer").click()
        expect(page.locator(".gl-predict .gl-true")).to_contain_text("More than half")

        page.reload()
        expect(page.locator(".gl-root")).to_have_count(5, timeout=PATIENCE * 1000)
        expect(derivation).to_contain_text("1 of 5 right")
        assert (tab.errors, tab.remote) == ([], [])
