using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Carom
{
    /// <summary>Native memory for what the arguments of one call point to.</summary>
    internal sealed class Arena
    {
        private const int BlockBytes = 4096;
        private const int Alignment = 8;

        private readonly IntPtr _block = Marshal.AllocHGlobal(BlockBytes);
        private readonly List<IntPtr> _overflow = new List<IntPtr>();
        private int _used;

        ~Arena()
        {
            Clear();
            Marshal.FreeHGlobal(_block);
        }

        /// <summary>Never null, so that an empty list is not taken for a missing one.</summary>
        public IntPtr Allocate(long bytes)
        {
            if (bytes > BlockBytes - _used)
            {
                IntPtr own = Marshal.AllocHGlobal((IntPtr)bytes);
                _overflow.Add(own);
                return own;
            }
            IntPtr start = _block + _used;
            _used += ((int)bytes + Alignment - 1) / Alignment * Alignment;
            return start;
        }

        public void Clear()
        {
            _used = 0;
            if (_overflow.Count == 0) return;
            foreach (IntPtr each in _overflow) Marshal.FreeHGlobal(each);
            _overflow.Clear();
        }
    }
}
