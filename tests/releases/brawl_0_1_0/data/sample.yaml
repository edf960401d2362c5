title: Closing Time
scene: The last bell has rung, and two regulars disagree.
npcs:
  - {name: Regular, sheet: Regular, count: 2}
heroes:
  - {name: Barkeep, sheet: {grit: 4}}
  - {name: Cook, sheet: {muscle: 2}}
