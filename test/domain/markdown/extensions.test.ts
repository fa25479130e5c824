import { describe, expect, it } from "vitest"
import { htmlOf, withoutPositions } from "./runs.ts"

const rendered = (text: string): string => withoutPositions(htmlOf(text)).replaceAll("\n", "")

describe("beyond CommonMark", () => {
  it.each([
    ["tables", "a|b\n-:|-\n`\\|`|c", '<tr><td align="right"><code>|</code></td><td>c</td></tr>'],
    ["strikethrough, with two tildes only", "~~a~~ ~b~", "<s>a</s> ~b~"],
    [
      "open tasks",
      "- [ ] a",
      '<li class="task"><input type="checkbox" disabled aria-label="Open task" data-task="2" />a</li>'
    ],
    ["finished tasks", "1. [x] a", 'checked data-task="3" />a</li>'],
    ["autolinks", "www.a.example/b. README.md", '<a href="http://www.a.example/b">www.a.example/b</a>. README.md'],
    ["callouts", "> [!WARNING]\n> a", '"callout warning"><p><strong class="callout-title">WARNING</strong>a</p>'],
    ["front matter", "---\na: b: c\nd:\n- e\n---", "<dt>a</dt><dd>b: c</dd><dt>d</dt><dd>- e</dd>"],
    [
      "TOML front matter",
      '+++\na = "b"\nc=[\n  1\n]\n[d]\n+++',
      "<dd>&quot;b&quot;</dd><dt>c</dt><dd>[  1]</dd><dt>[d]</dt>"
    ],
    ["pluses around prose", "+++\nhello\n+++", "<p>+++hello+++</p>"],
    ["footnotes", "a[^n]\n\n[^n]: b", '<a href="#fn-n" id="user-content-fnref-n">n</a>'],
    ["footnotes that nothing cites", "[^n]: b", 'id="user-content-fn-n"><a href="#fnref-n">n</a><div><p>b</p>'],
    ["repeated headings", "# A b!\n# A b", '"user-content-a-b">A b!</h1><h1 id="user-content-a-b-1">'],
    ["type parameters", "List<T>, Option<A>, <b>c</b>", "List&lt;T&gt;, Option&lt;A&gt;, <b>c</b>"],
    ["placeholders", "cp <source> <dest>", "cp &lt;source&gt; &lt;dest&gt;"],
    [
      "Markdown inside unknown tags",
      "<example>\n*a*\n</example>",
      "&lt;example&gt;<br /><em>a</em><br />&lt;/example&gt;"
    ]
  ])("renders %s", (_name, text, html) => {
    expect(rendered(text)).toContain(html)
  })
})
