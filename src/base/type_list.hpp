// Lists of types, which drive code that is the same for each.
#pragma once

namespace carom::core {

template <class... Types>
struct TypeList {};

template <class... First, class... Second>
constexpr TypeList<First..., Second...> operator+(TypeList<First...> /*first*/, TypeList<Second...> /*second*/) {
  return {};
}

/// `visit` is a lambda with one template parameter.
template <class... Types, class Visit>
constexpr void for_each_type(TypeList<Types...> /*list*/, Visit&& visit) {
  (visit.template operator()<Types>(), ...);
}

}  // namespace carom::core
