from axe_playwright_python.base import AXE_SCRIPT

# Only the faults come back: passing axe's whole result to Python costs as much as finding it.
_FIND_FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], selectors: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => [id, nodes[0].html]);
}"""


def serious_faults(page):
    """What axe rates serious or critical, each with the first element at fault."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_FIND_FAULTS)
