; calls: [{run,[0,7]},{run,[1,7]},{run,[20,7]},{run,[21,7]}].
; A loop returns either of two constructors with two fields, of which only one may become a list cell.
(inductive %nat () (%O) (%S %nat))
(inductive outcome () (Even %nat %nat) (Odd %nat %nat))
(declare count (-> %nat %nat %nat outcome))
(define count (lambdas (n a b)
  (match n
    ((%O) `(Even ,a ,b))
    ((%S m) (match m ((%O) `(Odd ,a ,b)) ((%S k) (count k `(%S ,b) (%Nat.add a b))))))))
(declare run (-> %nat %nat %nat))
(define run (lambdas (n a) (match (count n a n) ((Even x y) (%Nat.add x y)) ((Odd x y) (%Nat.mul x y)))))
