// Saves and recordings: worlds to make them of, and changes that get past their checksums.
#pragma once

#include "codec/envelope.hpp"
#include "support/target.hpp"

namespace carom::fuzz {

/// Calls `visit` with some small worlds of every sort. Its second argument edits the world and steps it once.
void for_each_sample_world(const std::function<void(World&, const std::function<void()>&)>& visit);

/// Changes one number, list or choice somewhere in a value.
void mutate_value(const core::Codec& codec, void* value, Random& random);

template <class T>
void mutate_value(T& value, Random& random) {
  mutate_value(core::codec_of<T>(), &value, random);
}

/// Changes the bytes of one section, or rarely any, and puts right the checksums of the file and of those within it.
std::string mutate_sealed(const std::string& input, Random& random);

/// Mostly changes one field of a save.
std::string mutate_save(const std::string& input, Random& random);

/// Tags, and numbers as the files write them.
Texts sealed_words();

}  // namespace carom::fuzz
