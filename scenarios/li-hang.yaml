# Numbers from Li Hang, Statistical Learning Methods, example 2.1.
title: {en: Three points (Li Hang), es: Tres puntos (Li Hang)}
description:
  en: >-
    A pattern is wrong whenever target·net ≤ 0, as in machine learning courses. From Li Hang,
    Statistical Learning Methods, example 2.1.
  es: >-
    Hay fallo si deseada·neta ≤ 0, como en los cursos de aprendizaje automático. De Li Hang,
    Statistical Learning Methods, ejemplo 2.1.
outputs: bipolar
tie: undecided
update: target
weights: zeros
patterns:
  - {inputs: [3, 3], target: 1}
  - {inputs: [4, 3], target: 1}
  - {inputs: [1, 1], target: -1}
