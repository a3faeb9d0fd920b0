(** An auction, whose bidders are processes written in Coq or in Erlang.
    Build it with: coq2beam Auction.v open bidder *)

From Coq Require Import Arith List Lia String.
From Erlang Require Import Process.

Inductive news := Leading | Outbid (price : nat) | Won (price : nat).
Inductive message := Bid (bidder : pid news) (price : nat) | Close.

Definition lead := option (pid news * nat).

Definition beats (price : nat) (best : lead) : bool :=
  match best with Some (_, highest) => highest <? price | None => true end.

Definition consider (best : lead) (bid : pid news * nat) : lead :=
  if beats (snd bid) best then Some bid else best.

Definition tell (who : lead) (what : nat -> news) : Process unit :=
  match who with Some (bidder, price) => send bidder (what price) | None => ret tt end.

(** Takes bids until it is closed, or has heard nothing for [patience] milliseconds. *)
Definition auctioneer (patience : nat) : Process unit :=
  loop (fun again best =>
    heard <- receive_timeout patience ;;
    match heard with
    | Some (Bid bidder price) =>
        (if beats price best then tell best (fun _ => Outbid price) ;; send bidder Leading
         else match best with Some (_, highest) => send bidder (Outbid highest) | None => ret tt end) ;;
        again (consider best (bidder, price))
    | Some Close | None => tell best Won
    end) None.

Definition open (patience : nat) : Process (pid message) :=
  house <- spawn_link (auctioneer patience) ;; register "auction" house ;; ret house.

(** Bids 1, and then one more than any rival up to its [limit]. Gives the price if it wins. *)
Definition bidder (house : pid message) (limit : nat) : Process (option nat) :=
  me <- self ;;
  send house (Bid me 1) ;;
  loop (fun again _ =>
    heard <- receive ;;
    match heard with
    | Leading => again tt
    | Outbid price => if price <? limit then send house (Bid me (S price)) ;; again tt else ret None
    | Won price => ret (Some price)
    end) tt.

(** * Proofs, about the auctioneer's state after any sequence of bids *)

Lemma after_one_more bids bid :
  fold_left consider (bids ++ bid :: nil) None = consider (fold_left consider bids None) bid.
Proof. apply fold_left_app. Qed.

Theorem the_lead_is_a_highest_bid bids :
  match fold_left consider bids None with
  | Some best => In best bids /\ forall bid, In bid bids -> snd bid <= snd best
  | None => bids = nil
  end.
Proof.
  induction bids as [|new bids IH] using rev_ind; [reflexivity|].
  rewrite after_one_more. unfold consider at 1.
  destruct (fold_left consider bids None) as [[leader highest]|]; simpl.
  - destruct IH as [placed maximal].
    destruct (Nat.ltb_spec highest (snd new)); (split; [auto with datatypes|]);
      intros bid [earlier%maximal|[<-|[]]]%in_app_or; simpl in *; lia.
  - subst bids. split; [now left|]. now intros bid [<-|[]].
Qed.
