// Plays keys through the manual's Unity snippet, and prints each height. Unity needs a licence,
// so this stands in for the little of it that the snippet uses, over a level floor.

using System;
using System.Globalization;
using System.Reflection;

static class Drive
{
    public static string Key;
    public static readonly UnityEngine.CharacterController Controller = new UnityEngine.CharacterController();

    static void Main()
    {
        Player player = new Player();
        Send(player, "Awake");
        while ((Key = Console.ReadLine()) != null)
        {
            Send(player, "Update");
            Send(player, "FixedUpdate");
            Console.WriteLine(Controller.Height.ToString("F6", CultureInfo.InvariantCulture));
        }
    }

    static void Send(Player player, string message) =>
        typeof(Player).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(player, null);
}

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);
    }

    [Flags]
    public enum CollisionFlags { None = 0, Above = 2, Below = 4 }

    public class CharacterController
    {
        public float Height;
        public float minMoveDistance = 0.001f;
        public CollisionFlags collisionFlags;
        public bool isGrounded => collisionFlags == CollisionFlags.Below;

        // As in Unity, it is grounded only if its last move was down into the floor.
        public void Move(Vector3 motion)
        {
            if (Math.Abs(motion.y) < minMoveDistance) return;
            Height += motion.y;
            collisionFlags = motion.y < 0 && Height < 1e-4f ? CollisionFlags.Below : CollisionFlags.None;
            if (isGrounded) Height = 0;
        }
    }

    public class MonoBehaviour
    {
        public T GetComponent<T>() where T : class => Drive.Controller as T;
    }

    public class RequireComponent : Attribute
    {
        public RequireComponent(Type type) { }
    }

    public static class Time
    {
        public static float fixedDeltaTime;
    }

#if ENABLE_INPUT_SYSTEM
    namespace InputSystem
    {
        public class InputAction
        {
            public bool WasPressedThisFrame() => Drive.Key == "2";
            public bool IsPressed() => Drive.Key != "0";
            public T ReadValue<T>() where T : struct => default(T);
        }

        public class InputActionAsset
        {
            public InputAction FindAction(string name) => new InputAction();
        }

        public static class InputSystem
        {
            public static InputActionAsset actions = new InputActionAsset();
        }
    }
#else
    public static class Input
    {
        public static bool GetButtonDown(string name) => Drive.Key == "2";
        public static bool GetButton(string name) => Drive.Key != "0";
        public static float GetAxis(string name) => 0;
    }
#endif
}
