#include <sstream>
#include <string>

namespace std {

template class allocator<char>;
template class basic_string<char>;
template string operator+(const char*, const string&);
template string operator+(char, const string&);
template string operator+(const string&, const string&);
template ostream& operator<<(ostream&, const string&);
template istream& getline(istream&, string&);

template class basic_stringbuf<char>;
template class basic_istringstream<char>;
template class basic_ostringstream<char>;
template class basic_stringstream<char>;

} // namespace std
