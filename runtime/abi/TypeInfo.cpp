#include "runtime/abi/TypeInfo.h"

std::type_info::~type_info() = default;

bool std::type_info::__is_pointer_p() const {
    return false;
}

bool std::type_info::__is_function_p() const {
    return false;
}

namespace __cxxabiv1 {

// Along with this destructor, the compiler emits the descriptions of the fundamental types and of pointers to them.
__fundamental_type_info::~__fundamental_type_info() = default;
__array_type_info::~__array_type_info() = default;
__function_type_info::~__function_type_info() = default;
__enum_type_info::~__enum_type_info() = default;
__class_type_info::~__class_type_info() = default;
__si_class_type_info::~__si_class_type_info() = default;
__vmi_class_type_info::~__vmi_class_type_info() = default;
__pbase_type_info::~__pbase_type_info() = default;
__pointer_type_info::~__pointer_type_info() = default;
__pointer_to_member_type_info::~__pointer_to_member_type_info() = default;

bool __function_type_info::__is_function_p() const {
    return true;
}

bool __pointer_type_info::__is_pointer_p() const {
    return true;
}

} // namespace __cxxabiv1
