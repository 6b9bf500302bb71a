from axe_playwright_python.base import AXE_SCRIPT

# The lesser rules are not run, and only the faults are passed back: both take time.
_FIND_FAULTS = """async () => {
    const isGrave = ({ impact }) => impact === "serious" || impact === "critical";
    const lesser = axe._audit.rules.filter((rule) => !isGrave(rule));
    const { violations } = await axe.run({
        rules: Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }])),
        resultTypes: ["violations"],
        selectors: false,
    });
    return violations.map(({ id, nodes }) => [id, nodes[0].html]);
}"""


def serious_faults(page):
    """What axe rates serious or critical, each with the first element at fault."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_FIND_FAULTS)
