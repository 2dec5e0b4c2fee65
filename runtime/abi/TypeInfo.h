#pragma once

// The classes of run-time type information, as section 2.9.5 of the Itanium C++ ABI lays them out. The compiler makes
// their objects. This folder includes no system header, since it serves other machines too.

namespace std {

class type_info {
public:
    virtual ~type_info();
    virtual bool __is_pointer_p() const;
    virtual bool __is_function_p() const;

    /// A type can have several descriptions. A name that starts with `*` is local to its file.
    bool isSame(const type_info& other) const {
        return name == other.name || (name[0] != '*' && __builtin_strcmp(name, other.name) == 0);
    }

    /// Null unless this is of exactly that class.
    template <class Kind>
    const Kind* as() const {
        return &typeid(*this) == &typeid(Kind) ? static_cast<const Kind*>(this) : nullptr;
    }

    const char* name;
};

} // namespace std

namespace __cxxabiv1 {

struct __fundamental_type_info : std::type_info {
    ~__fundamental_type_info() override;
};

struct __array_type_info : std::type_info {
    ~__array_type_info() override;
};

struct __function_type_info : std::type_info {
    ~__function_type_info() override;
    bool __is_function_p() const override;
};

struct __enum_type_info : std::type_info {
    ~__enum_type_info() override;
};

struct __class_type_info : std::type_info {
    ~__class_type_info() override;
};

/// A class with one base, which is public, not virtual, and at its start.
struct __si_class_type_info : __class_type_info {
    ~__si_class_type_info() override;

    const __class_type_info* base;
};

struct __base_class_type_info {
    bool isVirtual() const { return offsetAndFlags & 1; }
    bool isPublic() const { return offsetAndFlags & 2; }
    /// For a virtual base, it is where in the virtual table its offset is.
    long offset() const { return offsetAndFlags >> 8; }

    const __class_type_info* type;
    long offsetAndFlags;
};

struct __vmi_class_type_info : __class_type_info {
    ~__vmi_class_type_info() override;

    unsigned flags;
    unsigned baseCount;
    __base_class_type_info bases[];
};

struct __pbase_type_info : std::type_info {
    static constexpr unsigned constFlag = 0x1;
    /// Const, volatile and restrict.
    static constexpr unsigned qualifierFlags = 0x7;
    static constexpr unsigned noexceptFlag = 0x40;

    ~__pbase_type_info() override;

    unsigned flags;
    const std::type_info* pointee;
};

struct __pointer_type_info : __pbase_type_info {
    ~__pointer_type_info() override;
    bool __is_pointer_p() const override;
};

struct __pointer_to_member_type_info : __pbase_type_info {
    ~__pointer_to_member_type_info() override;

    const __class_type_info* owner;
};

} // namespace __cxxabiv1
