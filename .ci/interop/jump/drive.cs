// Plays keys through the exported jump on level ground, and prints each height.

using System;
using System.Globalization;

static class Drive
{
    static void Main()
    {
        Jump jump = new Jump();
        float height = 0;
        for (string key; (key = Console.ReadLine()) != null;)
        {
            jump.FloorDistance = height;
            height += jump.Step(key == "2", key != "0", height == 0, false) / 60;
            height = height < 1e-4f ? 0 : height;
            Console.WriteLine(height.ToString("F6", CultureInfo.InvariantCulture));
        }
    }
}
