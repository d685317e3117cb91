"""Generated source files in the languages that are timed without the peer."""

import re

from tests.bench.sources import Language

C_HEAD = """\
#include <stddef.h>

#if defined(_WIN32)
#define SAMPLE_API __declspec(dllexport)
#else
#define SAMPLE_API
#endif
#define SAMPLE_UNUSED __attribute__((unused))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define FOR_EACH(i, count) for (size_t i = 0; i < (count); i++)

"""

C_FUNCTION = """\
long unit_#(const long *items, size_t count, long limit) {
    const long step = 7;
    long base_# = limit / 2;
    long total = base_#;
    for (size_t i = 0; i < count; i++) {
        total += items[i] * step;
    }
    return MIN(total, limit);
}"""

C_FUNCTION_WITH_MACROS = """\
#define SCALE_#(x) ((x) * 7)
SAMPLE_API long unit_#(const long *items, size_t count, long limit SAMPLE_UNUSED) {
    long base_# = limit / 2;
    FOR_EACH(i, count) { base_# += SCALE_#(items[i]); }
#ifdef SAMPLE_CLAMP
    base_# = MIN(base_#, limit);
#endif
    return base_#;
}"""

CPP_FUNCTION = """\
template <typename T>
T unit_#(const std::vector<T>& items, T limit) {
    auto base_# = limit / 2;
    T total = base_#;
    for (const auto& item : items) {
        total += static_cast<T>(item * 7);
    }
    return MIN(total, limit);
}"""

CPP_CLASS_WITH_MACROS = """\
class SAMPLE_API unit_# {
  public:
#ifdef SAMPLE_CLAMP
    static constexpr long limit = 90;
#endif
    long sum(const std::vector<long>& items, int flags SAMPLE_UNUSED) const;
  private:
    long base_# = 2;
};"""

GO_FUNCTION = """\
func unit_#(items []int, limit int) int {
\tstep := 7
\tbase_# := limit / 2
\ttotal := base_#
\tfor _, item := range items {
\t\ttotal += item * item * step
\t}
\treturn min(total, limit)
}"""

JAVA_METHOD = """\
    public long unit_#(List<Long> items, long limit) {
        long step = 7;
        long base_# = limit / 2;
        long total = base_#;
        for (long item : items) {
            total += item * item * step;
        }
        return Math.min(total, limit);
    }"""

CSHARP_METHOD = """\
    public long unit_#(List<long> items, long limit)
    {
        long base_# = limit / 2;
        foreach (var item in items)
        {
            base_# += item * item * 7;
        }
        return Math.Min(base_#, limit);
    }"""

RUBY_METHOD = """\
  def unit_#(items, limit)
    step = 7
    base_# = limit / 2
    total = base_#
    items.each do |item|
      total += item.pow(2) * step
    end
    [total, limit].min
  end"""

PHP_METHOD = """\
    public function unit_#(array $items, int $limit): int
    {
        $base_# = intdiv($limit, 2);
        $total = $base_#;
        foreach ($items as $item) {
            $total += $item ** 2 * 7;
        }
        return min($total, $limit);
    }"""

BASH_FUNCTION = """\
unit_#() {
  local step=7
  local base_#=2
  for item in "$@"; do
    if [[ -f "$item" ]]; then
      echo "$(basename "$item"): $((base_# * step))"
    fi
  done
}"""

CSS_RULE = """\
.unit_# > a:hover {
  --base_#: 2px;
  display: flex;
  margin: 0 auto;
  padding: calc(var(--base_#) * 7);
  color: #336699;
  font: 1rem/1.5 "Fira Sans", sans-serif;
  transition: opacity 0.2s ease-in;
}"""

YAML_ENTRY = """\
unit_#:
  step: 7
  base_#: 2
  title: "Unit_#"
  tags: [red, green]
  limits:
    - low: 1
      high: 90
  enabled: true"""


def language(
    name: str, suffix: str, binding: str, *units: str, head: str = "", tail: str = ""
) -> Language:
    """The units take turns between `head` and `tail`. `binding` gives `@` the value 7."""
    before, after = map(re.escape, binding.partition("7")[0].split("@"))
    pattern = rf"{before}(base_\d+){after}.*"
    return Language(name, suffix, units, binding, pattern, None, "\n\n", (head, f"\n{tail}"))


LANGUAGES = (
    language("Go", ".go", "@ := 7", GO_FUNCTION, head="package sample\n\n"),
    language(
        *("Java", ".java", "long @ = 7;", JAVA_METHOD),
        head="import java.util.List;\n\nclass Sample {\n",
        tail="}\n",
    ),
    language("C", ".c", "long @ = 7;", *[C_FUNCTION] * 3, C_FUNCTION_WITH_MACROS, head=C_HEAD),
    language(
        *("C++", ".cpp", "auto @ = 7;", *[CPP_FUNCTION] * 3, CPP_CLASS_WITH_MACROS),
        head=f"#include <vector>\n{C_HEAD}namespace sample {{\n\n",
        tail="\n}  // namespace sample\n",
    ),
    language(
        *("C#", ".cs", "long @ = 7;", CSHARP_METHOD),
        head="using System;\nusing System.Collections.Generic;\n\nclass Sample\n{\n",
        tail="}\n",
    ),
    language("Ruby", ".rb", "@ = 7", RUBY_METHOD, head="class Sample\n", tail="end\n"),
    language("PHP", ".php", "$@ = 7;", PHP_METHOD, head="<?php\n\nclass Sample\n{\n", tail="}\n"),
    language("Bash", ".sh", "local @=7", BASH_FUNCTION, head="#!/bin/bash\n\n"),
    language("CSS", ".css", "--@: 7;", CSS_RULE),
    language("YAML", ".yaml", "@: 7", YAML_ENTRY),
)
