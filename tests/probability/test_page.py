from ghoulash_lab.probability import page

MARKUP = '<b onclick="x">&'


def test_text_stays_text_in_every_part():
    kinds = (page.Text, page.Title, page.Quiet, page.Footnote, page.Step, page.Sum)
    parts = [kind(MARKUP) for kind in kinds]
    whole = page.Page([*parts, page.Headline(MARKUP, MARKUP), page.PageTable([MARKUP], [[MARKUP]])])
    assert whole.count(MARKUP) == 10
    assert whole._repr_html_().count("&lt;b onclick=&quot;x&quot;&gt;&amp;") == 10
    assert "<b " not in whole._repr_html_()


def test_a_table_lines_up_in_a_terminal():
    table = page.PageTable(["Name", "N"], [["a", "100"], ["bcdef", "2"]], align="<")
    assert repr(page.Page([table])) == "    Name     N\n    a      100\n    bcdef    2"


def test_a_long_table_says_what_it_leaves_out():
    table = page.PageTable.of(["N"], range(100), lambda n: [str(n)])
    assert [row[0] for row in table.rows[11:]] == ["11", "… 85 more", "97", "98", "99"]


def test_powers_are_typeset_only_in_the_working():
    words = "(5/6)^12 × p^k × (1 − p)^(9 − k)"
    typeset = "(5/6)<sup>12</sup> × p<sup>k</sup> × (1 − p)<sup>9 − k</sup>"
    for kind in (page.Maths, page.Sum):
        assert typeset in kind(words).html() and words in kind(words).text()
    assert words in page.Text(words).html()
