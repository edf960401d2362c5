title: Last Ferry from Tallow Quay
scene: >-
  The ledger that would hang half the harbour is in your bag, and the last ferry is casting off.
  Between you and the gangplank stand stacks of crates, and the people who want it back.
board:
  width: 12
  height: 8
  walls: [D2, D3, E6, F6, H3, H4, J7]
npcs:
  - {name: Madam Brine, sheet: Ringleader, square: J4}
  - {name: Capstan, sheet: Bruiser, square: G5}
  - {name: Bollard, sheet: Bruiser, square: G2}
  - {name: The Heron, sheet: Marksman, square: L1, hidden: yes}
heroes:
  - name: Odile Marsh
    square: B4
    sheet:
      strong: 2
      skills: {Clever: -1}
      traits: [Fencing Master]
      flaws: [Proud]
      attacks: [Sword, Pistol]
  - name: Wick
    square: B5
    sheet:
      strong: -1
      swift: 2
      traits: [Born on the Rooftops]
      flaws: [Reckless]
      attacks: [Pistol, Firebomb, Knife]
  - name: Brother Anvil
    square: B3
    sheet:
      strong: 1
      swift: -1
      skills: {Steady: 1}
      traits: [Built Like a Door]
      flaws: [Slow to Forgive]
      attacks: [Maul]
      powers:
        - name: Hurled Keg
          whom: an area
          check: resist
          skill: Swift
          uses: 1
          success: {harm: 2, push: 1}
          failure: {harm: 1}
  - name: Juno Kestrel
    square: A5
    sheet:
      swift: 1
      skills: {Clever: 1}
      traits: [Dead Eye]
      flaws: [Suspicious]
      attacks: [Rifle, Knife]
