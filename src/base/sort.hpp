// Sorting. No two standard libraries agree on where equal items go, so an order that reaches a result must be total.
#pragma once

#include <algorithm>
#include <functional>

namespace carom::core {

template <class Items, class Less = std::less<>>
void sort_items(Items&& items, Less less = {}) {
  std::sort(items.begin(), items.end(), less);
}

}  // namespace carom::core
