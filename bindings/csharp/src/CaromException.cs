using System;

namespace Carom
{
    /// <summary>The engine refused a value, a stale handle or a file. Nothing has changed.</summary>
    public sealed class CaromException : Exception
    {
        internal CaromException(string message, string argument = "", Exception? inner = null) : base(message, inner)
        {
            Argument = argument;
        }

        /// <summary>The argument or field at fault, as C++ names it: <c>colliders[2].shape</c>. May be empty.</summary>
        public string Argument { get; }

        /// <summary>The message without the argument.</summary>
        public string Cause => Argument.Length == 0 ? Message : Message.Substring(Argument.Length + ": ".Length);

        internal static CaromException EmptyHandle(string kind) =>
            new CaromException($"this {kind} is empty: get one from a World");

        internal static CaromException StaleHandle(string kind) =>
            new CaromException($"stale id: this {kind} has been removed, or was made in a future that a restore cancelled");
    }
}
