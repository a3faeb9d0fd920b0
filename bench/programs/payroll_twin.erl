%% Runs a company's monthly payroll on nested records.
-module(payroll_twin).
-export([run/1]).

-record(contract, {salary, grade}).
-record(account, {paid = 0, leave = 0}).
-record(employee, {number, contract, account = #account{}}).
-record(department, {budget = 0, staff}).
-record(company, {reserve = 0, departments}).

run(N) ->
    #company{reserve = Reserve, departments = Departments} = months(N, 0, founded()),
    Paid = lists:sum([P || #department{staff = Staff} <- Departments,
                           #employee{account = #account{paid = P}} <- Staff]),
    [Reserve, Paid | [D#department.budget || D <- Departments]].

update_everyone(F, #company{departments = Departments} = C) ->
    C#company{departments = [D#department{staff = lists:map(F, D#department.staff)}
                             || D <- Departments]}.

pay(#employee{contract = #contract{salary = Salary}, account = A} = E) ->
    E#employee{account = A#account{paid = A#account.paid + Salary}}.

charge(#department{budget = Budget, staff = Staff} = D) ->
    Cost = lists:sum([Salary || #employee{contract = #contract{salary = Salary}} <- Staff]),
    D#department{budget = Budget + 30000 - Cost}.

accrue(#employee{account = A} = E) ->
    E#employee{account = A#account{leave = (A#account.leave + 2) rem 31}}.

promote(#employee{number = Number, contract = Contract} = E) ->
    Grade = (Contract#contract.grade + 1) rem 7,
    E#employee{contract = Contract#contract{grade = Grade, salary = 2000 + 300 * Grade + Number}}.

month(M, C0) ->
    C1 = update_everyone(fun pay/1, C0),
    C2 = C1#company{departments = [charge(D) || D <- C1#company.departments]},
    C3 = update_everyone(fun accrue/1, C2),
    C4 = update_everyone(fun(E) when (E#employee.number + M) rem 12 =:= 0 -> promote(E);
                            (E) -> E
                         end, C3),
    Owed = lists:sum([A#account.leave
                      || #department{staff = Staff} <- C4#company.departments,
                         #employee{contract = #contract{grade = Grade}, account = A} <- Staff,
                         Grade > 3]),
    C4#company{reserve = C4#company.reserve + Owed}.

hire(Number) ->
    #employee{number = Number, contract = #contract{salary = 2000 + Number, grade = Number rem 7}}.

founded() ->
    #company{departments = [#department{staff = [hire(10 * D + I) || I <- lists:seq(0, 9)]}
                            || D <- lists:seq(0, 4)]}.

months(0, _, C) -> C;
months(N, M, C) -> months(N - 1, M + 1, month(M, C)).
