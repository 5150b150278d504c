#pragma once

// Values in and out of JavaScript, each with its TypeScript type. Structs cross as Embind's value objects. Text, lists
// and results get the conversions below, because Embind's own drop a byte-order mark and hand out handles to be freed.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <source_location>
#include <utility>

#include "check/verify.hpp"
#include "text/json_stream.hpp"

namespace fairdice::binding {

using emscripten::val;

#ifdef FAIRDICE_TYPES
// A JavaScript value that stands for a T.
template <class T>
struct Js : val {
  explicit Js(val value) : val(std::move(value)) {}
};
#else
// The modules that are shipped save the code of naming each type.
template <class>
using Js = val;
#endif

// A struct, unless one of the specialisations applies.
template <class T>
struct Wire {
  static inline const char* type = nullptr;
  static std::string name() { return type; }
  static val out(const T& value) { return val(value); }
  static T in(const val& value) { return value.as<T>(); }
};

template <>
struct Wire<std::string> {
  static std::string name() { return "string"; }
  static val out(std::string_view text);
  static std::string in(const val& value);
};

template <>
struct Wire<std::string_view> : Wire<std::string> {};

template <>
struct Wire<Receipt> {
  static std::string name();
  static val out(const Receipt& receipt);
  static Receipt in(const val& object);
};

template <>
struct Wire<std::vector<Detail>> {
  static std::string name() { return "Record<string, string | number>"; }
  static val out(const std::vector<Detail>& details);
};

template <>
struct Wire<bool> {
  static std::string name() { return "boolean"; }
  static val out(bool value) { return val(value); }
  static bool in(const val& value) { return value.isTrue(); }
};

template <class T>
  requires std::is_arithmetic_v<T>
struct Wire<T> {
  static std::string name() { return "number"; }
  static val out(T value) { return val(static_cast<double>(value)); }
  static T in(const val& value) { return static_cast<T>(value.as<double>()); }
};

// An enumeration crosses as its name. Specialise this with the names, in order.
template <class T>
inline constexpr auto names_of = std::array<const char*, 0>{};

template <class T>
  requires std::is_enum_v<T>
struct Wire<T> {
  static std::string name() { return "'" + joined(names_of<T>, "' | '") + "'"; }
  static val out(T value) { return val(names_of<T>[static_cast<std::size_t>(value)]); }
  static T in(const val& value) {
    return static_cast<T>(std::ranges::find(names_of<T>, Wire<std::string>::in(value)) - names_of<T>.begin());
  }
};

template <class T>
struct Wire<std::optional<T>> {
  static std::string name() { return Wire<T>::name() + " | undefined"; }
  static val out(const std::optional<T>& value) { return value ? Wire<T>::out(*value) : val::undefined(); }
  static std::optional<T> in(const val& value) {
    return value.isUndefined() ? std::nullopt : std::optional(Wire<T>::in(value));
  }
};

template <class T>
struct Wire<Expected<T>> {
  static std::string name() { return "{ value: " + Wire<T>::name() + " } | { error: RawFinding }"; }
  static val out(const Expected<T>& result) {
    val object = val::object();
    object.set(result ? "value" : "error", result ? Wire<T>::out(*result) : val(result.error()));
    return object;
  }
};

template <class T>
struct Wire<std::vector<T>> {
  static std::string name() { return "Array<" + Wire<T>::name() + ">"; }
  static val out(std::span<const T> items) {
    val array = val::array();
    for (const T& item : items) array.call<void>("push", Wire<T>::out(item));
    return array;
  }
  static std::vector<T> in(const val& array) {
    std::vector<T> items(array["length"].as<std::size_t>());
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = Wire<T>::in(array[i]);
    return items;
  }
};

template <class T, std::size_t Size>
struct Wire<std::array<T, Size>> : Wire<std::vector<T>> {};

// Long lists of numbers cross as typed arrays.
template <class T>
struct Wire<std::span<const T>> {
  static std::string name() { return sizeof(T) == 1 ? "Uint8Array" : "Int32Array"; }
  static val out(std::span<const T> items) {
    return val(emscripten::typed_memory_view(items.size(), items.data())).template call<val>("slice");
  }
  static std::vector<T> in(const val& array) { return emscripten::convertJSArrayToNumberVector<T>(array); }
};

template <>
struct Wire<Pieces> {
  static std::string name() { return "() => Uint8Array | string | undefined"; }
  static Pieces in(const val& next) {
    return [next](std::string& text) {
      const val piece = next();
      if (!piece.isUndefined()) text += Wire<std::string>::in(piece);
      return !piece.isUndefined();
    };
  }
};

template <>
struct Wire<SignatureCheck> {
  static std::string name() { return "(key: string, message: Uint8Array, signature: string) => boolean"; }
  static val out(const SignatureCheck&) { return val::undefined(); }
  static SignatureCheck in(const val& function) {
    return [function](std::string_view key, std::string_view message, std::string_view signature) {
      using Text = Wire<std::string>;
      return function(Text::out(key), Wire<Bytes>::out(bytes_of(message)), Text::out(signature)).isTrue();
    };
  }
};

template <class T>
void declare() {
#ifdef FAIRDICE_TYPES
  static bool declared = false;
  if (!std::exchange(declared, true)) emscripten::register_type<Js<T>>(Wire<T>::name().c_str());
#endif
}

// "wrongDice" for &Report::wrong_dice. C++ cannot ask for a member's name, but the compiler writes it into this
// function's own: "... camel_case_name() [Member = &Report::wrong_dice]".
template <auto Member>
consteval std::array<char, 32> camel_case_name() {
  std::string_view member = std::source_location::current().function_name();
  member.remove_prefix(member.rfind("::") + 2);
  member.remove_suffix(1);
  std::array<char, 32> name{};
  std::size_t length = 0;
  bool follows_underscore = false;
  for (const char letter : member) {
    if (letter != '_') name[length++] = follows_underscore ? static_cast<char>(letter - 'a' + 'A') : letter;
    follows_underscore = letter == '_';
  }
  return name;
}

// Names a struct's fields for both sides. Each is a member, or a function of the struct.
template <class T>
class Object {
 public:
  explicit Object(const char* name) : object_(name) { Wire<T>::type = name; }

  template <auto Get>
  Object& out(const char* name) {
    return field<Get>(name, +[](T&, const Js<Field<Get>>&) {});
  }

  template <auto Member>
  Object& in(const char* name) {
    return field<Member>(
        name, +[](T& object, const Js<Field<Member>>& value) { object.*Member = Wire<Field<Member>>::in(value); });
  }

  // Members that keep their own names.
  template <auto... Members>
  Object& out() {
    return (out<Members>(camel_case_name<Members>().data()), ...);
  }

  template <auto... Members>
  Object& in() {
    return (in<Members>(camel_case_name<Members>().data()), ...);
  }

 private:
  template <auto Get>
  using Field = std::remove_cvref_t<std::invoke_result_t<decltype(Get), const T&>>;

  template <auto Get>
  Object& field(const char* name, auto set) {
    using Value = Field<Get>;
    declare<Value>();
    object_.field(name, +[](const T& object) { return Js<Value>(Wire<Value>::out(std::invoke(Get, object))); }, set);
    return *this;
  }

  emscripten::value_object<T> object_;
};

template <auto Function, class Type = decltype(Function)>
struct Binding;

template <auto Function, class Result, class... Arguments>
struct Binding<Function, Result (*)(Arguments...)> {
  static Js<Result> call(const Js<std::remove_cvref_t<Arguments>>&... arguments) {
    return Js<Result>(Wire<Result>::out(Function(Wire<std::remove_cvref_t<Arguments>>::in(arguments)...)));
  }

  static void define(const char* name) {
    declare<Result>();
    (declare<std::remove_cvref_t<Arguments>>(), ...);
    emscripten::function(name, call);
  }
};

template <auto Function>
void define(const char* name) {
  Binding<Function>::define(name);
}

template <>
inline constexpr auto names_of<Verdict> = std::array{"verified", "mismatch", "invalid", "inconclusive"};
template <>
inline constexpr auto names_of<Severity> = std::array{"note", "warning", "gap", "violation", "error"};

std::string normalize(std::string_view text, const char* form);

struct Options : VerifyOptions {
  // What `match` is a view of.
  std::optional<std::string> match_file;

  const VerifyOptions& completed() {
    match = match_file;
    normalize = binding::normalize;
    return *this;
  }
};

// Each defines one part of a module. The first three name the values that the others share.
void bind_findings();
void bind_report();
void bind_reading();
void bind_pins();
void bind_dice();
// With all those above.
void bind_one_game();
void bind_many_games();
void bind_dealer();
void bind_records();
void bind_live();
void bind_stats();
void bind_history();
void bind_chain();

}  // namespace fairdice::binding
