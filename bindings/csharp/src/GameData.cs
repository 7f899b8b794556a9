using System;
using System.Runtime.InteropServices;

namespace Carom
{
    /// <summary>A struct of the game's own, as the <c>GameData</c> that a rollback or a session rewinds in place.</summary>
    public sealed class GameData<T> where T : unmanaged
    {
        private readonly byte[] _bytes;

        public unsafe GameData(T start = default)
        {
            _bytes = new byte[sizeof(T)];
            Value = start;
        }

        public ref T Value => ref MemoryMarshal.Cast<byte, T>(_bytes.AsSpan())[0];

        /// <summary>The same memory, as for the game's bytes in a snapshot or a save.</summary>
        public Span<byte> Bytes => _bytes;

        public static implicit operator Memory<byte>(GameData<T> data) => data._bytes;
    }
}
