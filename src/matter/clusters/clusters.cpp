#include "matter/clusters/clusters.hpp"

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "dynamics/islands/activity.hpp"

namespace carom::core {

namespace {

/// In spacings: the side of a blob's square, and the margin of its box.
constexpr float blob_side = 16;
constexpr float blob_margin = 1.5f;

// Nothing for what is awake only in name.
std::optional<Bounds> restless_box(const Objects& objects, const Proxy& proxy, float dt) {
  const AwakeBody& body = objects.awake_bodies[proxy.awake_body];
  const bool is_free = body.flags.has(AwakeBodyFlag::Dynamic, AwakeBodyFlag::Arcade);
  if (is_free ? body.is_dozing() : body.velocity.is_zero()) return {};
  return grown(swept(proxy.tight, dt * body.velocity.linear), min(abs(dt * body.velocity.angular), 2) * proxy.swing);
}

bool notices(const Blob& blob, const Proxy& proxy) {
  return proxy.flags.has(ProxyFlag::Trigger) ? (blob.sensed & proxy.layer) != 0 : layers_meet(blob, proxy);
}

u32 owner_of_pin(const Objects& objects, const SoftPin& pin) {
  return objects.bodies.holds(pin.body) ? objects.bodies[pin.body.index].owner : none;
}

}  // namespace

void Clusters::unite(u32 a, u32 b) {
  a = root_of(a);
  b = root_of(b);
  parents_[std::max(a, b)] = std::min(a, b);
}

void Clusters::add_fluid(const Fluids& fluids, u32 index, float fall, float dt) {
  const FluidDef& settings = fluids.pool[index].settings;
  const std::span<const FluidParticle> all = fluids.particles[index];
  const std::span<const Grain> grains = fluids.grains[index];
  const u32 first_blob = blobs.size();
  const auto slot_of = [&](u64 square) -> u32& {
    auto place = static_cast<u32>(square * 0x9e3779b97f4a7c15 >> 40);
    while (table_[place &= table_.size() - 1] != none && squares_[table_[place]] != square) ++place;
    return table_[place];
  };
  table_.fill(64, none);
  squares_.clear();
  homes_.resize(static_cast<u32>(all.size()));
  const float scale = 1 / (blob_side * *settings.spacing);
  const auto line_of = [scale](float coordinate) {
    const float place = clamp(coordinate * scale, -1e9f, 1e9f);
    return static_cast<u32>(static_cast<int>(place) - (place < 0 ? 1 : 0));
  };
  for (u32 i = 0; i < all.size(); ++i) {
    const u64 square = u64{line_of(all[i].position.x)} << 32 | line_of(all[i].position.y);
    u32 home = slot_of(square);
    if (home == none) {
      home = slot_of(square) = squares_.size();
      squares_.push_back(square);
      blobs.push_back({.layer = settings.layer, .mask = settings.mask, .sensed = settings.drains, .thing = index});
      if (4 * squares_.size() > table_.size()) {
        table_.fill(4 * table_.size(), none);
        for (u32 each = 0; each < squares_.size(); ++each) slot_of(squares_[each]) = each;
      }
    }
    Blob& blob = blobs[homes_[i] = first_blob + home];
    blob.box = merged(blob.box, swept({all[i].position, all[i].position}, dt * all[i].velocity));
    blob.quiet_time = min(blob.quiet_time, grains[i].quiet_time);
    ++blob.count;
  }
  for (Blob& blob : std::span(blobs).subspan(first_blob)) {
    blob.box = grown(blob.box, blob_margin * *settings.spacing + fall);
    blob.first = particles.size();
    particles.resize(blob.first + std::exchange(blob.count, 0));
  }
  for (u32 i = 0; i < all.size(); ++i) particles[blobs[homes_[i]].first + blobs[homes_[i]].count++] = i;
}

void Clusters::add_blobs(const Edit& edit, float dt) {
  const Objects& objects = edit.objects;
  const Fluids* fluids = edit.state.things.find<Fluids>();
  const SoftBodies* softs = edit.state.things.find<SoftBodies>();
  const float fall = length(objects.settings.gravity) * dt * dt;
  bool any_awake = false;
  for (u32 index = 0; fluids != nullptr && index < fluids->pool.end(); ++index)
    any_awake |= !fluids->pool[index].resting_box && !fluids->particles[index].empty();
  for (u32 index = 0; softs != nullptr && index < softs->pool.end(); ++index)
    any_awake |= softs->pool[index].is_awake();
  if (!any_awake && objects.awake_bodies.empty() && objects.disturbed_areas.empty()) return;

  for (u32 index = 0; softs != nullptr && index < softs->pool.end(); ++index) {
    const SoftRecord& soft = softs->pool[index];
    if (!soft.slot.occupied() || soft.is_set_aside) continue;
    Bounds box = soft.box;
    for (const SoftNode& node : soft.is_awake() ? softs->nodes[index] : std::span<const SoftNode>())
      box = merged(box, {node.position + dt * node.velocity, node.position + dt * node.velocity});
    blobs.push_back({.box = grown(box, 0.5f * soft.fabric->spacing + fall),
                     .layer = soft.layer,
                     .mask = soft.mask,
                     .sensed = soft.mask,
                     .thing = index,
                     .quiet_time = soft.quiet_time});
  }
  for (u32 index = 0; fluids != nullptr && index < fluids->pool.end(); ++index) {
    if (!fluids->pool[index].resting_box && !fluids->particles[index].empty()) add_fluid(*fluids, index, fall, dt);
  }
  // A sleeping fluid is divided only if something may wake it, which may be another that has just been divided.
  stirred_.fill(fluids == nullptr ? 0 : fluids->pool.end(), 0);
  for (u32 index = 0; index < stirred_.size(); ++index) {
    const FluidRecord& fluid = fluids->pool[index];
    if (!fluid.resting_box || fluids->particles[index].empty() || stirred_[index] != 0) continue;
    const Bounds box = grown(*fluid.resting_box, 2 * blob_margin * *fluid.settings.spacing + 2 * fall);
    const auto is_near = [&](const Proxy& proxy) {
      return overlaps(restless_box(objects, proxy, dt).value_or(empty_bounds), box);
    };
    if (std::ranges::any_of(objects.disturbed_areas, [&](const Bounds& area) { return overlaps(area, box); }) ||
        std::ranges::any_of(objects.proxies, is_near) ||
        std::ranges::any_of(blobs, [&](const Blob& blob) { return overlaps(blob.box, box); })) {
      add_fluid(*fluids, index, fall, dt);
      stirred_[std::exchange(index, none)] = 1;
    }
  }
}

void Clusters::join_neighbours() {
  parents_.resize(blobs.size());
  scratch_.entries.clear();
  for (u32 i = 0; i < blobs.size(); ++i) scratch_.entries.push_back({blobs[i].box, parents_[i] = i, 0});
  tree_.build(scratch_);
  for (u32 i = 0; i < blobs.size(); ++i) {
    tree_.search(blobs[i].box, [&](u32 other) {
      const bool is_same_fluid = !blobs[i].is_soft() && !blobs[other].is_soft() && blobs[i].thing == blobs[other].thing;
      if (other > i && (is_same_fluid || layers_meet(blobs[i], blobs[other]))) unite(i, other);
    });
  }
}

void Clusters::stir_by_bodies(const Edit& edit, u32 first_proxy, float dt) {
  const Objects& objects = edit.objects;
  for (const Proxy& proxy : std::span(objects.proxies).subspan(first_proxy)) {
    const std::optional<Bounds> box = restless_box(objects, proxy, dt);
    if (!box) continue;
    const AwakeBody& body = objects.awake_bodies[proxy.awake_body];
    tree_.search(*box, [&](u32 index) {
      if (!notices(blobs[index], proxy)) return;
      stirred_[root_of(index)] = 1;
      blobs[index].is_passed |= !body.flags.has(AwakeBodyFlag::Dynamic) && !body.velocity.is_zero();
    });
  }
  const SoftBodies* softs = edit.state.things.find<SoftBodies>();
  for (u32 index = 0; index < blobs.size() && blobs[index].is_soft(); ++index) {
    for (const SoftPin& pin : softs->pins[blobs[index].thing]) {
      const u32 owner = owner_of_pin(objects, pin);
      const bool is_lost = pin.body && !objects.bodies.holds(pin.body);
      if (!is_lost && (owner == none || objects.bodies[owner].awake_body == none)) continue;
      if (is_lost || !objects.awake_bodies[objects.bodies[owner].awake_body].is_dozing()) stirred_[root_of(index)] = 1;
    }
  }
}

void Clusters::activate(Edit& edit) {
  Objects& objects = edit.objects;
  const SoftBodies* softs = edit.state.things.find<SoftBodies>();
  found_.clear();
  for (u32 index = 0; index < blobs.size(); ++index) {
    Blob& blob = blobs[index];
    if (blob.is_active || stirred_[root_of(index)] == 0) continue;
    blob.is_active = true;
    objects.resting.search(blob.box, [&](u32 collider) {
      const ColliderRecord& record = objects.colliders[collider];
      if (!record.is_trigger() && layers_meet(blob, record) && is_pushed(objects, objects.bodies[record.owner]))
        found_.push_back(record.owner);
    });
    for (const SoftPin& pin : blob.is_soft() ? softs->pins[blob.thing] : std::span<const SoftPin>()) {
      const u32 owner = owner_of_pin(objects, pin);
      if (owner != none && is_pushed(objects, objects.bodies[owner])) found_.push_back(owner);
    }
  }
  wake_found(edit);
}

void Clusters::wake_found(Edit& edit) {
  sort_items(found_);
  for (const u32 body : found_) {
    if (edit.objects.bodies[body].awake_body == none) wake(edit.objects, edit.pairs, body, edit.pending);
  }
}

// What has gone from there may have borne them.
void Clusters::wake_disturbed(Edit& edit) {
  const Objects& objects = edit.objects;
  found_.clear();
  for (const Bounds& area : objects.disturbed_areas) {
    objects.resting.search(grown(area, objects.tolerances.margin), [&](u32 collider) {
      const u32 owner = objects.colliders[collider].owner;
      if (is_pushed(objects, objects.bodies[owner])) found_.push_back(owner);
    });
  }
  wake_found(edit);
}

void Clusters::gather(Edit& edit, float dt) {
  Objects& objects = edit.objects;
  blobs.clear();
  particles.clear();
  list.clear();
  if (objects.settings.mode == Mode::Simulate) {
    wake_disturbed(edit);
    add_blobs(edit, dt);
  }
  if (!blobs.empty()) {
    join_neighbours();
    for (const Bounds& area : objects.disturbed_areas)
      tree_.search(area, [&](u32 index) { blobs[index].quiet_time = 0; });
    stirred_.fill(blobs.size(), 0);
    for (u32 index = 0; index < blobs.size(); ++index)
      if (blobs[index].quiet_time < matter_sleep_delay) stirred_[root_of(index)] = 1;
    // The bodies that wake may stir more.
    u32 first_proxy = 0;
    u32 first_body = 0;
    do {
      stir_by_bodies(edit, std::exchange(first_proxy, objects.proxies.size()), dt);
      first_body = objects.awake_bodies.size();
      activate(edit);
    } while (first_body < objects.awake_bodies.size());
  }
  objects.disturbed_areas.clear();
}

void Clusters::couple(const Edit& edit, const Links& links, Islands& islands) {
  if (std::ranges::none_of(blobs, &Blob::is_active)) return;
  const Objects& objects = edit.objects;
  const SoftBodies* softs = edit.state.things.find<SoftBodies>();
  islands.found = false;
  find_islands(objects.awake_bodies.size(), links, islands);
  claims_.fill(objects.awake_bodies.size(), none);
  const auto claim = [&](u32 awake_body, u32 blob) {
    if (awake_body == none || !is_pushed(objects, objects.bodies[objects.awake_bodies[awake_body].body])) return;
    u32& claimant = claims_[islands.roots[awake_body]];
    if (claimant == none) claimant = blob;
    unite(claimant, blob);
  };
  for (const Proxy& proxy : objects.proxies) {
    if (!proxy.flags.has(ProxyFlag::Pushed, ProxyFlag::Arcade)) continue;
    tree_.search(swept(proxy.box, proxy.travel), [&](u32 index) {
      if (blobs[index].is_active && layers_meet(blobs[index], proxy)) claim(proxy.awake_body, index);
    });
  }
  for (u32 index = 0; index < blobs.size() && blobs[index].is_soft(); ++index) {
    for (const SoftPin& pin : blobs[index].is_active ? softs->pins[blobs[index].thing] : std::span<const SoftPin>()) {
      if (const u32 owner = owner_of_pin(objects, pin); owner != none) claim(objects.bodies[owner].awake_body, index);
    }
  }

  for (Array<u64>& each : lists_) each.clear();
  const auto enter = [&](u32 which, u32 blob, u32 item) {
    if (blob != none) lists_[which].push_back(u64{root_of(blob)} << 32 | item);
  };
  for (u32 i = 0; i < blobs.size(); ++i) enter(0, blobs[i].is_active ? i : none, i);
  for (u32 i = 0; i < objects.awake_bodies.size(); ++i)
    enter(1, claims_[islands.roots[i]], objects.awake_bodies[i].body);
  for (u32 i = 0; i < links.contacts.size(); ++i) enter(2, claims_[islands.roots[links.contacts[i].awake_body()]], i);
  for (u32 i = 0; i < links.joints.size(); ++i) enter(3, claims_[islands.roots[links.joints[i].awake_body()]], i);
  for (Array<u64>& each : lists_) sort_items(each);
  for (const u64* next = lists_[0].begin(); next != lists_[0].end(); next += list.back().blobs.size()) {
    const auto range = [&](u32 which) {
      return std::span<const u64>(
          std::ranges::equal_range(lists_[which], *next >> 32, {}, [](u64 entry) { return entry >> 32; }));
    };
    list.push_back({range(0), range(1), range(2), range(3)});
  }
}

}  // namespace carom::core
