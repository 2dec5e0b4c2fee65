#pragma once

#include "codegen/worker/prove/encoding/Objects.h"

#include <set>

namespace irloom::prove {

/// How a pair is put into formulas. No option makes a proof unsound.
struct Options {
    /// The source's free choices are variables of their own. Otherwise it chooses as the target did at a like
    /// instruction, which is enough for a proof and not for a refutation.
    bool leavesChoicesOpen = false;
    /// Products, division and floating-point arithmetic are functions of which nothing is known. That too allows only a
    /// proof.
    bool hidesArithmetic = false;
    /// Calls of defined functions are followed. Otherwise they are effects, as those of unknown ones are.
    bool followsCalls = true;
};

/// What the two functions share: their arguments, memory, and the surroundings that answer their calls.
class World {
public:
    static constexpr unsigned countBits = 16;

    World(const Pair& pair, Options options);

    const Pair& pair() const { return m_pair; }
    const Options& options() const { return m_options; }
    Objects& objects() { return m_objects; }
    const Objects& objects() const { return m_objects; }
    const std::vector<Lanes>& arguments() const { return m_arguments; }
    const Heap& initialHeap() const { return m_initialHeap; }

    /// A value that nothing is known of. Its pointers may lead to local objects that can escape.
    Lanes answer(const std::string& name, llvm::ArrayRef<Term> key, llvm::Type& type, const llvm::DataLayout& layout);
    Heap heapAfterCall(const Term& index);
    /// For a moment of which nothing is known.
    Heap anyHeap();

    /// One of several things that the Language Reference allows. Choices with the same `what` and `inputs` are alike.
    Term choice(Side side, const std::string& what, llvm::ArrayRef<Term> inputs, const Term& usual);
    const std::vector<Term>& choicesOf(Side side) const { return m_choices[indexOf(side)]; }
    /// Lets the next choices of the two sides be paired afresh.
    void forgetChoices() {
        m_occurrences = {};
        m_targetChoices.clear();
    }

    void addAxiom(const Term& axiom) { m_axioms.push_back(axiom); }
    /// True in every execution.
    Term axioms() const;

    /// The formulas allow more than can happen. A counterexample must keep to these, under which they do not.
    void addRealism(const Term& condition) { m_realism = both(m_realism, condition); }
    void noteAddressTaken(const Term& object);
    Term realism();
    /// Chooses between all that the surroundings might do, and what they surely can.
    const Term& isRealistic() const { return m_isRealistic; }
    /// Whether the callees of a counterexample change memory at all.
    const Term& calleesAreActive() const { return m_calleesAreActive; }
    /// Whether nothing outside may know of it.
    Term isInternal(const Term& object) const;

    /// It throws once the formulas would be too large to solve.
    void spendInstruction();

    /// The defined functions whose calls were taken as effects, by name.
    std::set<std::string> trustedCallees;

private:
    Term objectFromOutside(const Term& any) const;

    Pair m_pair;
    Options m_options;
    Objects m_objects;
    std::vector<Lanes> m_arguments;
    Heap m_initialHeap;
    std::array<std::vector<Term>, 2> m_choices;
    std::array<std::map<std::string, unsigned>, 2> m_occurrences;
    std::map<std::string, Term> m_targetChoices;
    /// They keep the ids in the keys from being used again.
    std::vector<Term> m_choiceInputs;
    std::vector<Term> m_axioms;
    Term m_isRealistic = freshTruth();
    Term m_calleesAreActive = freshTruth();
    Term m_realism = m_isRealistic;
    std::map<unsigned, Term> m_addressed;
    unsigned m_heapCount = 0;
    unsigned m_instructionCount = 0;
};

/// The scalar types in a value. It throws for a type that is not modelled.
llvm::SmallVector<llvm::Type*, 1> scalarsOf(llvm::Type& type);
unsigned bitsIn(llvm::Type& scalar, const llvm::DataLayout& layout);

} // namespace irloom::prove
