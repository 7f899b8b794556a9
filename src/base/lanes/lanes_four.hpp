// Gathering and scattering, for both kinds of four lanes.
#pragma once

CAROM_LANES_BEGIN

CAROM_INLINE Float load_row(const void* source) { return load(static_cast<const float*>(source)); }
CAROM_INLINE void store_row(void* target, Float row) { store(static_cast<float*>(target), row); }

template <class AddressOf>
CAROM_INLINE Quad gather(AddressOf at) {
  return transposed({load_row(at(0U)), load_row(at(1U)), load_row(at(2U)), load_row(at(3U))});
}

template <class AddressOf>
CAROM_INLINE void scatter(AddressOf at, const Quad& quad) {
  const Quad rows = transposed(quad);
  store_row(at(0U), rows.x);
  store_row(at(1U), rows.y);
  store_row(at(2U), rows.z);
  store_row(at(3U), rows.w);
}

CAROM_LANES_END
