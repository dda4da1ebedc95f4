# Lengths and widths in cm, measured by Edgar Anderson and published in R. A. Fisher (1936),
# "The use of multiple measurements in taxonomic problems", Annals of Eugenics 7(2).
title: {en: Fisher's irises, es: Iris de Fisher}
description:
  en: >-
    Real measurements of flowers (Fisher, 1936), split at random into a training sample and a
    control sample that tests what was learnt.
  es: >-
    Medidas reales de flores (Fisher, 1936), repartidas al azar en una muestra de entrenamiento
    y otra de control, que pone a prueba lo aprendido.
names: [sepal_l, sepal_w, petal_l, petal_w]
positive: versicolor
negative: setosa
control: 0.2
tie: low
rate: 0.1
weights: random
patterns:
  - {inputs: [5.1, 3.5, 1.4, 0.2], target: setosa}
  - {inputs: [4.9, 3.0, 1.4, 0.2], target: setosa}
  - {inputs: [4.7, 3.2, 1.3, 0.2], target: setosa}
  - {inputs: [4.6, 3.1, 1.5, 0.2], target: setosa}
  - {inputs: [5.0, 3.6, 1.4, 0.2], target: setosa}
  - {inputs: [5.4, 3.9, 1.7, 0.4], target: setosa}
  - {inputs: [4.6, 3.4, 1.4, 0.3], target: setosa}
  - {inputs: [5.0, 3.4, 1.5, 0.2], target: setosa}
  - {inputs: [4.4, 2.9, 1.4, 0.2], target: setosa}
  - {inputs: [4.9, 3.1, 1.5, 0.1], target: setosa}
  - {inputs: [5.4, 3.7, 1.5, 0.2], target: setosa}
  - {inputs: [4.8, 3.4, 1.6, 0.2], target: setosa}
  - {inputs: [4.8, 3.0, 1.4, 0.1], target: setosa}
  - {inputs: [4.3, 3.0, 1.1, 0.1], target: setosa}
  - {inputs: [5.8, 4.0, 1.2, 0.2], target: setosa}
  - {inputs: [5.7, 4.4, 1.5, 0.4], target: setosa}
  - {inputs: [5.4, 3.9, 1.3, 0.4], target: setosa}
  - {inputs: [5.1, 3.5, 1.4, 0.3], target: setosa}
  - {inputs: [5.7, 3.8, 1.7, 0.3], target: setosa}
  - {inputs: [5.1, 3.8, 1.5, 0.3], target: setosa}
  - {inputs: [5.4, 3.4, 1.7, 0.2], target: setosa}
  - {inputs: [5.1, 3.7, 1.5, 0.4], target: setosa}
  - {inputs: [4.6, 3.6, 1.0, 0.2], target: setosa}
  - {inputs: [5.1, 3.3, 1.7, 0.5], target: setosa}
  - {inputs: [4.8, 3.4, 1.9, 0.2], target: setosa}
  - {inputs: [5.0, 3.0, 1.6, 0.2], target: setosa}
  - {inputs: [5.0, 3.4, 1.6, 0.4], target: setosa}
  - {inputs: [5.2, 3.5, 1.5, 0.2], target: setosa}
  - {inputs: [5.2, 3.4, 1.4, 0.2], target: setosa}
  - {inputs: [4.7, 3.2, 1.6, 0.2], target: setosa}
  - {inputs: [4.8, 3.1, 1.6, 0.2], target: setosa}
  - {inputs: [5.4, 3.4, 1.5, 0.4], target: setosa}
  - {inputs: [5.2, 4.1, 1.5, 0.1], target: setosa}
  - {inputs: [5.5, 4.2, 1.4, 0.2], target: setosa}
  - {inputs: [4.9, 3.1, 1.5, 0.2], target: setosa}
  - {inputs: [5.0, 3.2, 1.2, 0.2], target: setosa}
  - {inputs: [5.5, 3.5, 1.3, 0.2], target: setosa}
  - {inputs: [4.9, 3.6, 1.4, 0.1], target: setosa}
  - {inputs: [4.4, 3.0, 1.3, 0.2], target: setosa}
  - {inputs: [5.1, 3.4, 1.5, 0.2], target: setosa}
  - {inputs: [5.0, 3.5, 1.3, 0.3], target: setosa}
  - {inputs: [4.5, 2.3, 1.3, 0.3], target: setosa}
  - {inputs: [4.4, 3.2, 1.3, 0.2], target: setosa}
  - {inputs: [5.0, 3.5, 1.6, 0.6], target: setosa}
  - {inputs: [5.1, 3.8, 1.9, 0.4], target: setosa}
  - {inputs: [4.8, 3.0, 1.4, 0.3], target: setosa}
  - {inputs: [5.1, 3.8, 1.6, 0.2], target: setosa}
  - {inputs: [4.6, 3.2, 1.4, 0.2], target: setosa}
  - {inputs: [5.3, 3.7, 1.5, 0.2], target: setosa}
  - {inputs: [5.0, 3.3, 1.4, 0.2], target: setosa}
  - {inputs: [7.0, 3.2, 4.7, 1.4], target: versicolor}
  - {inputs: [6.4, 3.2, 4.5, 1.5], target: versicolor}
  - {inputs: [6.9, 3.1, 4.9, 1.5], target: versicolor}
  - {inputs: [5.5, 2.3, 4.0, 1.3], target: versicolor}
  - {inputs: [6.5, 2.8, 4.6, 1.5], target: versicolor}
  - {inputs: [5.7, 2.8, 4.5, 1.3], target: versicolor}
  - {inputs: [6.3, 3.3, 4.7, 1.6], target: versicolor}
  - {inputs: [4.9, 2.4, 3.3, 1.0], target: versicolor}
  - {inputs: [6.6, 2.9, 4.6, 1.3], target: versicolor}
  - {inputs: [5.2, 2.7, 3.9, 1.4], target: versicolor}
  - {inputs: [5.0, 2.0, 3.5, 1.0], target: versicolor}
  - {inputs: [5.9, 3.0, 4.2, 1.5], target: versicolor}
  - {inputs: [6.0, 2.2, 4.0, 1.0], target: versicolor}
  - {inputs: [6.1, 2.9, 4.7, 1.4], target: versicolor}
  - {inputs: [5.6, 2.9, 3.6, 1.3], target: versicolor}
  - {inputs: [6.7, 3.1, 4.4, 1.4], target: versicolor}
  - {inputs: [5.6, 3.0, 4.5, 1.5], target: versicolor}
  - {inputs: [5.8, 2.7, 4.1, 1.0], target: versicolor}
  - {inputs: [6.2, 2.2, 4.5, 1.5], target: versicolor}
  - {inputs: [5.6, 2.5, 3.9, 1.1], target: versicolor}
  - {inputs: [5.9, 3.2, 4.8, 1.8], target: versicolor}
  - {inputs: [6.1, 2.8, 4.0, 1.3], target: versicolor}
  - {inputs: [6.3, 2.5, 4.9, 1.5], target: versicolor}
  - {inputs: [6.1, 2.8, 4.7, 1.2], target: versicolor}
  - {inputs: [6.4, 2.9, 4.3, 1.3], target: versicolor}
  - {inputs: [6.6, 3.0, 4.4, 1.4], target: versicolor}
  - {inputs: [6.8, 2.8, 4.8, 1.4], target: versicolor}
  - {inputs: [6.7, 3.0, 5.0, 1.7], target: versicolor}
  - {inputs: [6.0, 2.9, 4.5, 1.5], target: versicolor}
  - {inputs: [5.7, 2.6, 3.5, 1.0], target: versicolor}
  - {inputs: [5.5, 2.4, 3.8, 1.1], target: versicolor}
  - {inputs: [5.5, 2.4, 3.7, 1.0], target: versicolor}
  - {inputs: [5.8, 2.7, 3.9, 1.2], target: versicolor}
  - {inputs: [6.0, 2.7, 5.1, 1.6], target: versicolor}
  - {inputs: [5.4, 3.0, 4.5, 1.5], target: versicolor}
  - {inputs: [6.0, 3.4, 4.5, 1.6], target: versicolor}
  - {inputs: [6.7, 3.1, 4.7, 1.5], target: versicolor}
  - {inputs: [6.3, 2.3, 4.4, 1.3], target: versicolor}
  - {inputs: [5.6, 3.0, 4.1, 1.3], target: versicolor}
  - {inputs: [5.5, 2.5, 4.0, 1.3], target: versicolor}
  - {inputs: [5.5, 2.6, 4.4, 1.2], target: versicolor}
  - {inputs: [6.1, 3.0, 4.6, 1.4], target: versicolor}
  - {inputs: [5.8, 2.6, 4.0, 1.2], target: versicolor}
  - {inputs: [5.0, 2.3, 3.3, 1.0], target: versicolor}
  - {inputs: [5.6, 2.7, 4.2, 1.3], target: versicolor}
  - {inputs: [5.7, 3.0, 4.2, 1.2], target: versicolor}
  - {inputs: [5.7, 2.9, 4.2, 1.3], target: versicolor}
  - {inputs: [6.2, 2.9, 4.3, 1.3], target: versicolor}
  - {inputs: [5.1, 2.5, 3.0, 1.1], target: versicolor}
  - {inputs: [5.7, 2.8, 4.1, 1.3], target: versicolor}
  - {inputs: [6.3, 3.3, 6.0, 2.5], target: virginica}
  - {inputs: [5.8, 2.7, 5.1, 1.9], target: virginica}
  - {inputs: [7.1, 3.0, 5.9, 2.1], target: virginica}
  - {inputs: [6.3, 2.9, 5.6, 1.8], target: virginica}
  - {inputs: [6.5, 3.0, 5.8, 2.2], target: virginica}
  - {inputs: [7.6, 3.0, 6.6, 2.1], target: virginica}
  - {inputs: [4.9, 2.5, 4.5, 1.7], target: virginica}
  - {inputs: [7.3, 2.9, 6.3, 1.8], target: virginica}
  - {inputs: [6.7, 2.5, 5.8, 1.8], target: virginica}
  - {inputs: [7.2, 3.6, 6.1, 2.5], target: virginica}
  - {inputs: [6.5, 3.2, 5.1, 2.0], target: virginica}
  - {inputs: [6.4, 2.7, 5.3, 1.9], target: virginica}
  - {inputs: [6.8, 3.0, 5.5, 2.1], target: virginica}
  - {inputs: [5.7, 2.5, 5.0, 2.0], target: virginica}
  - {inputs: [5.8, 2.8, 5.1, 2.4], target: virginica}
  - {inputs: [6.4, 3.2, 5.3, 2.3], target: virginica}
  - {inputs: [6.5, 3.0, 5.5, 1.8], target: virginica}
  - {inputs: [7.7, 3.8, 6.7, 2.2], target: virginica}
  - {inputs: [7.7, 2.6, 6.9, 2.3], target: virginica}
  - {inputs: [6.0, 2.2, 5.0, 1.5], target: virginica}
  - {inputs: [6.9, 3.2, 5.7, 2.3], target: virginica}
  - {inputs: [5.6, 2.8, 4.9, 2.0], target: virginica}
  - {inputs: [7.7, 2.8, 6.7, 2.0], target: virginica}
  - {inputs: [6.3, 2.7, 4.9, 1.8], target: virginica}
  - {inputs: [6.7, 3.3, 5.7, 2.1], target: virginica}
  - {inputs: [7.2, 3.2, 6.0, 1.8], target: virginica}
  - {inputs: [6.2, 2.8, 4.8, 1.8], target: virginica}
  - {inputs: [6.1, 3.0, 4.9, 1.8], target: virginica}
  - {inputs: [6.4, 2.8, 5.6, 2.1], target: virginica}
  - {inputs: [7.2, 3.0, 5.8, 1.6], target: virginica}
  - {inputs: [7.4, 2.8, 6.1, 1.9], target: virginica}
  - {inputs: [7.9, 3.8, 6.4, 2.0], target: virginica}
  - {inputs: [6.4, 2.8, 5.6, 2.2], target: virginica}
  - {inputs: [6.3, 2.8, 5.1, 1.5], target: virginica}
  - {inputs: [6.1, 2.6, 5.6, 1.4], target: virginica}
  - {inputs: [7.7, 3.0, 6.1, 2.3], target: virginica}
  - {inputs: [6.3, 3.4, 5.6, 2.4], target: virginica}
  - {inputs: [6.4, 3.1, 5.5, 1.8], target: virginica}
  - {inputs: [6.0, 3.0, 4.8, 1.8], target: virginica}
  - {inputs: [6.9, 3.1, 5.4, 2.1], target: virginica}
  - {inputs: [6.7, 3.1, 5.6, 2.4], target: virginica}
  - {inputs: [6.9, 3.1, 5.1, 2.3], target: virginica}
  - {inputs: [5.8, 2.7, 5.1, 1.9], target: virginica}
  - {inputs: [6.8, 3.2, 5.9, 2.3], target: virginica}
  - {inputs: [6.7, 3.3, 5.7, 2.5], target: virginica}
  - {inputs: [6.7, 3.0, 5.2, 2.3], target: virginica}
  - {inputs: [6.3, 2.5, 5.0, 1.9], target: virginica}
  - {inputs: [6.5, 3.0, 5.2, 2.0], target: virginica}
  - {inputs: [6.2, 3.4, 5.4, 2.3], target: virginica}
  - {inputs: [5.9, 3.0, 5.1, 1.8], target: virginica}
notes:
  0:
    en: >-
      The neuron must tell setosa from versicolor. A fifth of each is held back as the control
      sample, which it never trains on. Press f to train. For a harder pair, press i and change
      the low class to virginica.
    es: >-
      La neurona debe distinguir setosa de versicolor. La quinta parte de cada especie se
      reserva como muestra de control, con la que nunca se entrena. Pulsa f para entrenar. Para
      un caso más difícil, pulsa i y cambia la clase negativa a virginica.
  end:
    en: >-
      Doing well in training but badly on the control sample would be overfitting.
    es: >-
      Acertar al entrenar y fallar en la muestra de control sería sobreajuste.
