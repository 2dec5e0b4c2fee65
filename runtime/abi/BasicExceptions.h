#pragma once

// The exceptions that the language itself throws. Every C++ library lays them out alike.
namespace std {

class exception {
public:
    virtual ~exception();
    virtual const char* what() const noexcept;
};

class bad_alloc : public exception {
public:
    ~bad_alloc() override;
    const char* what() const noexcept override;
};

class bad_cast : public exception {
public:
    ~bad_cast() override;
    const char* what() const noexcept override;
};

class bad_exception : public exception {
public:
    ~bad_exception() override;
    const char* what() const noexcept override;
};

class bad_typeid : public exception {
public:
    ~bad_typeid() override;
    const char* what() const noexcept override;
};

} // namespace std
