-- Kayles. A heap is a row of pins, and knocking down pins in its middle leaves two rows.
return {
  about = "Knock down one pin, or two that stand side by side. Whoever hits the last pin wins.",
  start = 20,
  moves = take.code("0.77"),
}
