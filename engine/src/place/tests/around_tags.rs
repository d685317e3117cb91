//! The text between tags, and the code that markup holds.

use super::check_rows;

const VERSION: &str = "<r>\n  <v>1.0</v>\n</r>\n";
const KEPT: &str = "<r>\n  <t xml:space=\"preserve\">\n    a\n    <b/>\n  </t>\n</r>\n";
const RESOURCE: &str = "<root>\n  <data name=\"a\" xml:space=\"preserve\">\n    <value>Hi</value>\n  </data>\n</root>\n";
const COMPONENT: &str = "<script>\nlet a\n</script>\n<style>\na {}\n</style>\n";

#[test]
#[rustfmt::skip]
fn a_value_gains_no_blank_space() {
    check_rows("insert_after", &[
        ["a.xml", VERSION, "1.0", "-beta", &VERSION.replace("1.0", "1.0-beta")],
        ["a.xml", VERSION, "1.0", "1", &VERSION.replace("1.0", "1.01")],
        ["a.xml", VERSION, "<v>", "v", &VERSION.replace("1.0", "v1.0")],
        ["a.xml", VERSION, "</v>", "<w/>", "<r>\n  <v>1.0</v>\n  <w/>\n</r>\n"],
        ["a.xml", "<p>a<b/>c</p>", "item b", "<i/>", "<p>a<b/><i/>c</p>"],
        ["a.xml", KEPT, "    a", "    c", &KEPT.replace("a\n", "a\n    c\n")],
        ["a.html", "<p>Get 1.0 now</p>", "1.0", "-beta", "<p>Get 1.0-beta now</p>"],
    ]);
    check_rows("insert_before", &[
        ["a.xml", VERSION, "1.0", "v", &VERSION.replace("1.0", "v1.0")],
        ["a.xml", VERSION, "body v", "v", &VERSION.replace("1.0", "v1.0")],
    ]);
    check_rows("append", &[
        ["a.xml", VERSION, "item v", "-beta", &VERSION.replace("1.0", "1.0-beta")],
        ["a.xml", &VERSION.replace("1.0", ""), "item v", "1.0", VERSION],
        ["a.xml", "<a><![CDATA[b]]></a>", "item a", "c", "<a><![CDATA[b]]>c</a>"],
        ["a.resx", RESOURCE, "item value", " you", &RESOURCE.replace("Hi", "Hi you")],
        ["a.resx", RESOURCE, "item data.a", "<c/>", &RESOURCE.replace("</value>", "</value>\n    <c/>")],
    ]);
    check_rows("replace", &[
        ["a.resx", RESOURCE, "body value", "a\nb", &RESOURCE.replace("Hi", "a\nb")],
        ["a.resx", RESOURCE, "Hi", "a\nb", &RESOURCE.replace("Hi", "a\nb")],
        ["a.xml", VERSION, "body v", "<![CDATA[a\nb]]>", &VERSION.replace("1.0", "<![CDATA[a\nb]]>")],
        ["a.xml", VERSION, "body v", "<a/>\n<b/>", &VERSION.replace("1.0", "\n    <a/>\n    <b/>\n  ")],
        ["a.xml", "<p>a<b/> c</p>", "item b", "", "<p>a c</p>"],
        ["a.html", "<p>\n  <pre>a\nb</pre>\n</p>", "body pre", "c\n d", "<p>\n  <pre>c\n d</pre>\n</p>"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_wrap_moves_no_line_of_a_value() {
    let wrapped = |file, lines: &str, wanted: &str| {
        let (before, after) = (format!("<s>\n  {lines}\n</s>\n"), format!("<w>\n  <s>\n    {wanted}\n  </s>\n</w>\n"));
        check_rows("wrap", &[[file, &before, "item s", "<w>…</w>", &after]]);
    };
    for (file, fixed) in [
        ("a.xml", "<a>b\nc</a>"),
        ("a.xml", "<a xml:space='preserve'>\n  <b/>\n</a>"),
        ("a.html", "<pre>\n a <b>\n c</b>\n</pre>"),
        ("a.html", "<?php echo \"a\nb\" ?>"),
        ("a.html", "<?php echo <<<E\na\nE; ?>"),
        ("a.html", "<script type=\"text/plain\">\na\n</script>"),
    ] {
        wrapped(file, fixed, fixed);
    }
    wrapped("a.html", "<?php\n  a('b');\n  ?>", "<?php\n    a('b');\n    ?>");
    wrapped("a.html", "<script>\n  a({{ b }}, `\nc`)\n  </script>", "<script>\n    a({{ b }}, `\nc`)\n    </script>");
    check_rows("wrap", &[["a.xml", KEPT, "item b", "<w>…</w>", "! blank space counts"]]);
}

#[test]
#[rustfmt::skip]
fn a_script_with_template_tags_keeps_its_strings() {
    let page = "<script>\n  a({{ b }});\n  c();\n</script>\n";
    check_rows("replace", &[["a.html", page, "c();", "d(`\ne`);\nf();", &page.replace("c();", "d(`\ne`);\n  f();")]]);
}

#[test]
#[rustfmt::skip]
fn an_element_on_one_line_stays_on_it() {
    check_rows("append", &[
        ["a.html", "<p><a href=b>Home</a>.</p>", "item a", " <i>c</i>", "<p><a href=b>Home <i>c</i></a>.</p>"],
        ["a.html", "<a>Home</a>\n", "item a", "page", "<a>Home page</a>\n"],
        ["a.html", "<p><a></a></p>\n", "item a", "<img>", "<p><a><img></a></p>\n"],
        ["a.html", "<ul></ul>\n<p>\n  a\n</p>", "item ul", "<li>a</li>", "<ul>\n  <li>a</li>\n</ul>\n<p>\n  a\n</p>"],
    ]);
}

#[test]
#[rustfmt::skip]
fn a_class_is_a_word_of_its_own() {
    let link = "<a class=\"btn\" href=\"go\"></a>";
    check_rows("insert_after", &[
        ["a.html", link, "btn", "big", &link.replace("btn", "btn big")],
        ["a.html", link, "btn", " big", &link.replace("btn", "btn big")],
        ["a.html", link, "btn", "-big", &link.replace("btn", "btn-big")],
        ["a.html", link, "go", "ne", &link.replace("go", "gone")],
    ]);
    check_rows("insert_before", &[["a.svelte", link, "btn", "big", &link.replace("btn", "big btn")]]);
}

#[test]
#[rustfmt::skip]
fn an_index_counts_every_sibling_of_the_tag() {
    let list = "<ul><li id=a>0</li><li>1</li><li>2</li><li>3</li></ul>";
    let named = "<r><d id='1'>0</d><d>1</d><d>2</d></r>";
    check_rows("replace", &[
        ["a.html", list, "body li[2]", "x", &list.replace('2', "x")],
        ["a.html", list, "body ul.li[0]", "x", &list.replace('0', "x")],
        ["a.xml", named, "body d[1]", "x", &named.replace(">1", ">x")],
        ["a.xml", named, "body d.1", "x", &named.replace('0', "x")],
        ["a.html", "<pre>a\nb</pre><pre>c</pre>", "body pre[0]", "x", "<pre>x</pre><pre>c</pre>"],
        ["a.xml", "<r><d é=''/><d>1</d></r>", "body d[0]", "x", "! is no item"],
    ]);
}

#[test]
#[rustfmt::skip]
fn embedded_code_has_its_own_word_boundaries() {
    check_rows("replace", &[
        ["a.html", "<script>f(i-1, i)</script>", "i", "j", "! 2"],
        ["a.html", "<script>f($el, el)</script>", "el", "b", "<script>f($el, b)</script>"],
        ["a.vue", "<template><p n-a>{{ n-1 }}</p></template>", "n", "m", "<template><p n-a>{{ m-1 }}</p></template>"],
        ["a.svelte", "<p n-a b={n-1} />", "n", "m", "<p n-a b={m-1} />"],
    ]);
}

#[test]
#[rustfmt::skip]
fn content_that_was_meant_for_a_body_is_refused() {
    check_rows("replace", &[
        ["a.xml", VERSION, "item v", "2.0", "! part: \"body\""],
        ["a.html", "<h1>A</h1>\n", "item h1", "B", "! part: \"body\""],
        ["a.html", "<h1>A</h1>\n", "item h1", "{% include 'a' %}", "{% include 'a' %}\n"],
        ["a.html", "<p>a <b>c</b></p>\n", "item b", "c", "<p>a c</p>\n"],
    ]);
    check_rows("insert_after", &[["a.vue", COMPONENT, "item style", "function f() {}", "! the item `script`"]]);
}

#[test]
fn an_append_to_the_file_lands_where_it_can_stand() {
    let append = |content| serde_json::json!({"operation": "append", "content": content});
    super::check_refused("a.vue", COMPONENT, append("function f() {}"), &["the item `script`"]);
    let bare = "<template></template>\n";
    super::check("a.vue", bare, append("f()"), &format!("{bare}\nf()\n")).says(&["Vue ignores"]);
    super::check("a.svelte", COMPONENT, append("Hi {a}"), &format!("{COMPONENT}Hi {{a}}\n"));
    super::check("a.xml", VERSION, append("<w/>"), "<r>\n  <v>1.0</v>\n  <w/>\n</r>\n")
        .says(&["part of element r"]);
}

#[test]
#[rustfmt::skip]
fn a_scripts_body_is_wrapped_as_its_code() {
    let page = "<script>\n  a(`\nb`);\n</script>\n";
    check_rows("wrap", &[["a.html", page, "body script", "{…}", "<script>\n  {\n    a(`\nb`);\n  }\n</script>\n"]]);
}
