#pragma once

#include <type_traits>

namespace rastrum::arch {

/// Finds among `Models` the one that implements a unit of the contract.
template <class Contract, class... Models>
struct ModelOf;

template <class Contract, class First, class... Rest>
struct ModelOf<Contract, First, Rest...>
    : std::conditional_t<std::is_same_v<Contract, typename First::Contract>,
                         std::type_identity<First>, ModelOf<Contract, Rest...>> {};

}  // namespace rastrum::arch
