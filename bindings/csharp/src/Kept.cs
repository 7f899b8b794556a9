using System.Buffers;
using System.Collections.Generic;

namespace Carom
{
    /// <summary>The objects and the pinned bytes that a native object points to.</summary>
    internal sealed class Kept
    {
        private static readonly HashSet<NativeObject> ForGood = new HashSet<NativeObject>();

        private readonly List<NativeObject> _objects = new List<NativeObject>();
        private readonly List<MemoryHandle> _pins = new List<MemoryHandle>();

        public void Add(NativeObject kept)
        {
            kept.RetainNative();
            _objects.Add(kept);
            if (!kept.OutlivesItsUsers) return;
            lock (ForGood)
            {
                if (ForGood.Add(kept)) kept.RetainNative();
            }
        }

        public void Add(MemoryHandle pin) => _pins.Add(pin);

        public void Release()
        {
            foreach (NativeObject each in _objects) each.ReleaseNative();
            foreach (MemoryHandle each in _pins) each.Dispose();
        }
    }
}
