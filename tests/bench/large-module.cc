// Compiled to IR by the benchmarks: about 100,000 instructions at -O0, with one function of about 500 blocks.
#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

template <int Kind>
struct Account {
    std::string owner;
    long balance = Kind;
    bool operator<(const Account& other) const { return balance < other.balance; }
};

template <int Kind>
long audit(const std::vector<long>& payments) {
    std::map<long, Account<Kind>> accounts;
    for (const long payment : payments)
        accounts[payment % (Kind + 7)].balance += payment;
    std::vector<Account<Kind>> ranked;
    for (const auto& entry : accounts)
        ranked.push_back(entry.second);
    std::sort(ranked.begin(), ranked.end());
    return ranked.empty() ? 0 : ranked.back().balance;
}

template <int... Kinds>
long auditAll(const std::vector<long>& payments, std::integer_sequence<int, Kinds...>) {
    return (audit<Kinds>(payments) + ...);
}

#define RULE if (amount % __COUNTER__ == 1) fee += amount; else fee -= 2;
#define FIVE(x) x x x x x
#define RULES FIVE(FIVE(RULE))

extern "C" long tariff(long amount) {
    long fee = __COUNTER__;
    RULES RULES RULES RULES RULES RULES FIVE(RULE) FIVE(RULE) FIVE(RULE)
    return fee;
}

long auditEverything(const std::vector<long>& payments) {
    return auditAll(payments, std::make_integer_sequence<int, 30>());
}
