// Builds a test from its parts, and adds it to a line of a new side bet.

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

let when = field("id_when_1");
for (const row of document.querySelectorAll(".line-row")) {
  row.addEventListener("focusin", () => {
    when = /** @type {HTMLInputElement} */ (row.querySelector("[name^=when]"));
  });
}

field("measure").addEventListener("change", () => {
  field("among").disabled = field("measure").matches(":has([data-fact]:checked)");
});

field("add-test").addEventListener("click", () => {
  const among = field("among").disabled ? "" : field("among").value.trim();
  const counted = field("measure").value + (among && `(${among})`);
  const test = `${counted} ${field("sign").value} ${field("number").value}`;
  when.value = when.value.trim() ? `${when.value.trim()} and ${test}` : test;
  field("among").value = "";
  when.focus();
});
