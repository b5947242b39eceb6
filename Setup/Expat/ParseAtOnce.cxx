// Preloaded, this lets an older VTK read XML files with appended data under a newer expat.
//
// Since 2.6, and in Debian's 2.5, expat may put off parsing until more text comes. VTK up to 9.3
// stops feeding it where the appended data starts, and takes the file for broken.
#include <dlfcn.h>

namespace
{

/// From the expat that VTK has loaded, which Python may have kept out of the global scope.
template <class Function>
Function* FromExpat(const char* name)
{
  static void* const expat = dlopen("libexpat.so.1", RTLD_LAZY);
  return reinterpret_cast<Function*>(dlsym(expat, name));
}

} // namespace

extern "C" [[gnu::visibility("default")]] void* XML_ParserCreate(const char* encoding)
{
  void* parser = FromExpat<void*(const char*)>("XML_ParserCreate")(encoding);
  if (auto* setDeferral =
        FromExpat<unsigned char(void*, unsigned char)>("XML_SetReparseDeferralEnabled"))
  {
    setDeferral(parser, 0);
  }
  return parser;
}
