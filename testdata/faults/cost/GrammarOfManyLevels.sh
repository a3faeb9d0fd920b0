# A grammar has eighty levels, each a let that uses the one below twice. Translating it takes time and memory in proportion.
{
    echo 'Require Import Arith List. Definition parser := list nat -> option (list nat).'
    echo 'Definition tok n : parser := fun l => match l with x :: r => if x =? n then Some r else None | _ => None end.'
    echo 'Fixpoint sepby (n : nat) (a s : parser) (l : list nat) := match n with 0 => None | S k =>'
    echo '  match a l with Some r => match s r with Some q => sepby k a s q | None => Some r end | None => None end end.'
    echo 'Definition run (fuel : nat) (l : list nat) := let p0 := tok 0 in'
    for i in $(seq 0 79); do echo "let p$((i + 1)) := sepby fuel p$i (sepby fuel p$i (tok $((i % 9)))) in"; done
    echo 'p80 l.'
} > Grammar.v
coq2beam -m m Grammar.v run
test "$(wc -c < m.beam)" -lt 200000
