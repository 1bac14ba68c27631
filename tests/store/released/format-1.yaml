format: 1
id: week-1
title: Accept or reject
summary: One step of the sampler.

pages:
  - title: The rule
    text: Move with probability $\alpha = \min(1, r)$. After a rejection, **stay put**.
    formula: ['r = \frac{p(\theta^\prime)}{p(\theta)}']
  - title: A healthy run
    text: Four chains soon agree.
    figure:
      alt: Four chains that overlap, and their histogram.
      simulate: {step: 0.2, draws: 1000}

questions:
  - id: uphill
    kind: true-false
    title: Going uphill
    prompt: {en: A higher proposal is always accepted., zh: 更高的提议一定会被接受。}
    key: true
    if_wrong: What is min(1, r) when r is above 1?
  - id: downhill
    kind: number
    title: Going downhill
    parameters:
      a: {first: 18, from: 8, to: 24}
      here: {first: 0.6, from: 0.5, to: 0.7, step: 0.05}
      move: {first: -0.05, one_of: [-0.1, -0.05]}
      there: here + move
      r: ratio(theta^a * (1-theta)^10, here, there)
    constraints: [0.1 < r < 0.9]
    prompt: For $p(\theta) \propto \theta^{{a}}(1-\theta)^{10}$, find r from {{here}} to {{there}}.
    label: r =
    key: r
    tolerance: 0.005
    decimals: 3
    solution: The ratio of the two heights is {{r:3}}.
    mistakes:
      - id: inverted
        name: ratio inverted
        value: 1 / r
        feedback: The proposal's height goes on top.
  - id: shape
    kind: formula
    title: The posterior's shape
    prompt: With a flat prior, 3 successes and 2 failures, what is the posterior proportional to?
    symbols: {theta: [0, 1]}
    key: theta^3 * (1-theta)^2
    up_to: factor
    mistakes:
      - {id: swapped, value: theta^2 * (1-theta)^3, feedback: Successes go with θ.}
  - id: rejection
    kind: choice
    title: After a rejection
    prompt: What does the chain record after a rejection?
    options:
      - {text: Nothing, feedback: Every iteration records a point.}
      - {text: The current point, right: true}
      - {text: The proposal, feedback: The chain never went there.}

  - id: checks
    kind: several
    title: Checking a run
    prompt: Which of these help to check a run?
    options:
      - {text: R-hat, right: true}
      - {text: A trace plot, right: true}
      - {text: The seed, feedback: That only makes it repeatable.}

  - id: constant
    kind: true-false
    title: The constant
    prompt: The sampler needs the normalising constant.
    key: false
    if_right: It cancels in the ratio.
    if_wrong: Look at what happens to it in the ratio.
  - id: early-draws
    kind: text
    title: The early draws
    prompt: What do we call the early draws that are dropped?
    answers:
      - text: burn*in
      - {text: transient, credit: 0.5, feedback: There is a more usual name.}
  - id: one-step
    kind: order
    title: One iteration
    prompt: Put the steps in order.
    steps:
      - {id: decide, text: Move if u < r, after: [compare], feedback: It needs r.}
      - {id: propose, text: Propose a point}
      - {id: compare, text: Work out r, after: [propose]}

  - id: words
    kind: match
    title: Vocabulary
    prompt: Match each word to its meaning.
    pairs:
      - {term: chain, meaning: the recorded points}
      - {term: step size, meaning: the SD of the noise, feedback: It is one number.}
    decoys: [the share of proposals accepted]
  - id: why-burn-in
    kind: explain
    title: Why burn-in?
    prompt: Why do we drop the first draws?
    answer: The chain needs time to forget its starting point.
    rubric:
      concepts:
        start: start, starting point, initial value
        forget: forget, fade|wash|die out|away
      points:
        - {id: forgets, says: what happens to the starting point, when: forget + start}
  - id: pick-a-step
    kind: tune
    title: Pick a step
    parameters:
      s: {from: 1, to: 5}
    prompt: The target is normal with SD {{s}}. Pick a step size.
    density: exp(-x^2 / (2 * {{s}}^2))
    band: [0.25, 0.5]

  - id: read-the-plot
    kind: diagnose
    title: Read the plot
    prompt: What is wrong with this run, if anything?
    faults: [step-too-small, step-too-large, healthy]
  - id: write-alpha
    kind: code
    title: α in Python
    prompt: Write `alpha(r)`, the probability of moving.
    task: function
    function: alpha
    cases: ["3 * random.random()"]
    skeleton: |
      def alpha(r):
          ...
    answer: |
      def alpha(r):
          return min(1, r)
