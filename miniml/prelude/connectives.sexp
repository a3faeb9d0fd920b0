; ExtrOcamlBasic's texts for andb and orb. The linker inlines them, which makes them lazy.

(define |(&&)| (lambdas (a b) (match a ((%true) b) ((%false) `(%false)))))
(define |(\|\|)| (lambdas (a b) (match a ((%true) `(%true)) ((%false) b))))
