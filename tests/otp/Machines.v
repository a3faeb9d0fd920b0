From Coq Require Import ZArith String List.
From Erlang Require Import Binary Map Machine.
From Erlang Require GenServer.
Import ListNotations.

(** A machine that does as it is told, and reports every other event to one process. *)

Inductive order :=
| Now | Later | Wake | Adder (n : Z) | Quit
| Timer (name : nat) (delay : Z) | Cancel (name : nat)
| Watch (p : process) | Unwatch (p : process)
| Work (name : nat) (n : Z) | Pass (to : address) (n : nat).
Inductive reply := Done | Time (now : Z) | Function (f : Z -> Z -> Z).
Inductive message := Ping (n : nat) (table : Map.t nat bool).
Inductive report :=
| Up | Got (n : nat) | Cast (n : nat) | Rang (name : nat) | Gone (p : process) (why : term)
| Result (name : nat) (n : Z) | Crashed (name : nat) (why : term).

Definition work (n : Z) : Process Z := if (n <? 0)%Z then exit (to_term n) else sleep 1 ;; ret (n * n)%Z.

Definition obey : machine process (process * list caller) order reply nat message nat Z := {|
  initial observer := (observer, []);
  storage _ := None;
  handle now e '((observer, waiting) as s) :=
    let tell (r : report) := (s, [Tell (Pid observer) (to_term r)]) in
    match e with
    | Called from request =>
        let just a := (s, [a; Answer from Done]) in
        match request with
        | Now => (s, [Answer from (Time now)])
        | Later => ((observer, from :: waiting), [])
        | Wake => ((observer, []), map (fun c => Answer c Done) (from :: waiting))
        | Adder n => (s, [Answer from (Function (fun a => let b := (a * n)%Z in fun c => (b + c)%Z))])
        | Quit => just (Stop normal)
        | Timer name delay => just (StartTimer name delay)
        | Cancel name => just (CancelTimer name)
        | Watch p => just (Monitor p)
        | Unwatch p => just (Demonitor p)
        | Work name n => just (Run name (work n))
        | Pass to n => just (Send to (Ping n Map.empty))
        end
    | Started => tell Up
    | Casted n => tell (Cast n)
    | Received (Ping n _) => tell (Got n)
    | Timeout name => tell (Rang name)
    | Exited p why => tell (Gone p why)
    | Finished name n => tell (Result name n)
    | Failed name why => tell (Crashed name why)
    end;
|}.

(** Three versions of a store. The second's state has the same terms as the first's. *)

Inductive request := Put (key value : nat) | All.

Definition store (scale : nat) : GenServer.server (option binary) (Map.t nat nat) request (Map.t nat nat) unit := {|
  GenServer.init _ := Map.empty;
  GenServer.handle_call r m := match r with Put k v => (Map.empty, Map.add k (scale * v) m) | All => (m, m) end;
  GenServer.handle_cast _ m := m;
|}.

Definition simple := store 1.
Definition first := of_server (store 1) (fun file => file).
Definition second := Upgrade 1 (fun old : Map.t nat nat => Map.fold (fun k v => Map.add k (10 * v)) old Map.empty)
                       (of_server (store 10) (fun file => file)).
Definition third := Upgrade 2 (@Map.of_list nat nat _) (of_server (store 100) (fun file => file)).
