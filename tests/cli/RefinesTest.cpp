#include "tests/cli/CliFixture.h"

#include <gmock/gmock.h>

namespace irloom {

namespace {

class Refines : public CliFixture {
protected:
    static QByteArray function(const QByteArray& header, const QByteArray& body) {
        return "define i32 " + header + " {\n" + body + "\n}\n";
    }

    void setExercise(const QByteArray& parameters, const QByteArray& reference, const QByteArray& more = {}) {
        m_parameters = parameters;
        write("exercise.ll", "; irloom: refines @f @model\n" + function("@f" + parameters, "ret i32 0") +
                                 function("@model" + parameters, reference) + more);
    }

    void expectGrade(const QByteArray& body, int status, const std::string& words, const QByteArray& more = {}) {
        write("answer.ll", function("@f" + m_parameters, body) + more);
        const Finished graded = irloom({"grade", "exercise.ll", "answer.ll"});
        EXPECT_EQ(graded.status, status) << graded.out << graded.err;
        EXPECT_THAT(graded.out + graded.err, testing::HasSubstr(words));
    }

private:
    QByteArray m_parameters;
};

TEST_F(Refines, IsDecidedByProof) {
    setExercise("(i32 %x)", "%r = urem i32 %x, 8\nret i32 %r", "; irloom: forbid urem\n");
    expectGrade("%r = and i32 %x, 7\nret i32 %r", 0, "Proved for every input");
    expectGrade("%m = and i32 %x, 7\n%c = icmp eq i32 %x, 777777\n%r = select i1 %c, i32 0, i32 %m\nret i32 %r", 1,
                "777777");
}

TEST_F(Refines, TheReferenceIsTheExercisesAndMayNotBeUsed) {
    setExercise("(i32 %x)", "ret i32 %x");
    expectGrade("ret i32 1", 1, "returns", function("@model(i32 %x)", "ret i32 1"));
    expectGrade("%r = call i32 @help(i32 %x)\nret i32 %r", 1, "may not use the reference",
                "declare i32 @model(i32)\n" + function("@help(i32 %x)", "%r = call i32 @model(i32 %x)\nret i32 %r"));
}

TEST_F(Refines, RestsOnGeneratedInputsWhereThereIsNoProof) {
    setExercise("(ptr %p, i32 %x)", "%old = atomicrmw add ptr %p, i32 %x seq_cst\nret i32 %x");
    const QByteArray adds = "%old = load i32, ptr %p\n%new = add i32 %old, %x\nstore i32 %new, ptr %p\n";
    expectGrade(adds + "ret i32 %x", 0, "Not proved: this rests on");
    expectGrade(adds + "%c = icmp ult i32 %x, 4\n%r = select i1 %c, i32 %x, i32 0\nret i32 %r", 1, "returns 0");
    expectGrade("ret i32 %x", 1, "of argument 1");
}

TEST_F(Refines, AMissingOrMalformedReferenceIsTheExercisesError) {
    setExercise("(i32 %x)", "ret i32 %x", "; irloom: refines @f @absent\n; irloom: refines @f\n");
    expectGrade("ret i32 %x", 1, "@absent");
    expectGrade("ret i32 %x", 1, "Name a function and its reference");
}

} // namespace

} // namespace irloom
