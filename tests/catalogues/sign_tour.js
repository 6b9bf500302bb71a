// Run in a sign. It goes through every state, from a `view` that its table gave.
async ({ view }) => {
  const states = {
    open: {},
    "at chips": { kind: "chip", limits: { ...view.limits, max_is_for_each_bet: true } },
    full: { free_boxes: [] },
    closed: { is_open: false },
  };
  for (const [name, fields] of Object.entries(states)) {
    tour.show({ ...view, ...fields });
    await tour.check(`sign ${name}`);
  }
  await tour.checkBanners();
};
