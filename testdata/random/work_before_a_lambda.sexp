; calls: [{run,[3]}].
(inductive list ('a) (Nil) (Cons 'a (list 'a)))
(declare |probe:work| (-> %Z %Z))
(define |probe:work| (error "AXIOM TO BE REALIZED"))
(define staged (lambdas (n x)
  (match n
    ((%O) (let ((w (|probe:work| x))) (lambda (y) (%Z.sub w y))))
    ((%S m) (staged m (%Z.succ x))))))
(define each (lambdas (f l) (match l ((Nil) 0) ((Cons y r) (%Z.add (f y) (each f r))))))
(declare run (-> %Z %Z))
(define run (lambda (x) (each (staged (%Z.to_nat x) x) `(Cons ,x ,`(Cons ,1 ,`(Nil))))))
