#include "assembler/swis.h"

#include "base/bits.h"

enum { FIRST_MODULE = 0x200, WRITE_I = 0x100 };

/* Each has its prefix, and then its names in order. */
static const struct {
    uint32_t base;
    const char *names;
} chunks[] = {
    {0x0, "OS WriteC WriteS Write0 NewLine ReadC CLI Byte Word File Args BGet BPut GBPB Find "
          "ReadLine Control GetEnv Exit SetEnv IntOn IntOff CallBack EnterOS BreakPt BreakCtrl "
          "UnusedSWI UpdateMEMC SetCallBack Mouse Heap Module Claim Release ReadUnsigned "
          "GenerateEvent ReadVarVal SetVarVal GSInit GSRead GSTrans BinaryToDecimal FSControl "
          "ChangeDynamicArea GenerateError ReadEscapeState EvaluateExpression SpriteOp "
          "ReadPalette ServiceCall ReadVduVariables ReadPoint UpCall CallAVector "
          "ReadModeVariable RemoveCursors RestoreCursors SWINumberToString SWINumberFromString "
          "ValidateAddress CallAfter CallEvery RemoveTickerEvent InstallKeyHandler "
          "CheckModeValid ChangeEnvironment ClaimScreenMemory ReadMonotonicTime SubstituteArgs "
          "PrettyPrint Plot WriteN AddToVector WriteEnv ReadArgs ReadRAMFsLimits "
          "ClaimDeviceVector ReleaseDeviceVector DelinkApplication RelinkApplication HeapSort "
          "ExitAndDie ReadMemMapInfo ReadMemMapEntries SetMemMapEntries AddCallBack "
          "ReadDefaultHandler SetECFOrigin SerialOp ReadSysInfo Confirm ChangedBox CRC "
          "ReadDynamicArea PrintChar ChangeRedirection RemoveCallBack FindMemMapEntries "
          "SetColour"},
    {0x6E, "OS SynchroniseCodeAreas"},
    {0xC0, "OS ConvertStandardDateAndTime ConvertDateAndTime"},
    {0xD0, "OS ConvertHex1 ConvertHex2 ConvertHex4 ConvertHex6 ConvertHex8 ConvertCardinal1 "
           "ConvertCardinal2 ConvertCardinal3 ConvertCardinal4 ConvertInteger1 ConvertInteger2 "
           "ConvertInteger3 ConvertInteger4 ConvertBinary1 ConvertBinary2 ConvertBinary3 "
           "ConvertBinary4 ConvertSpacedCardinal1 ConvertSpacedCardinal2 ConvertSpacedCardinal3 "
           "ConvertSpacedCardinal4 ConvertSpacedInteger1 ConvertSpacedInteger2 "
           "ConvertSpacedInteger3 ConvertSpacedInteger4 ConvertFixedNetStation ConvertNetStation "
           "ConvertFixedFileSize ConvertFileSize"},
    {0x100, "OS WriteI"},
    {0x240, "IIC Control"},
    {0x280, "Cache Control Cacheable Updateable Disruptive Flush"},
    {0x40000, "Econet CreateReceive ExamineReceive ReadReceive AbandonReceive WaitForReception "
              "EnumerateReceive StartTransmit PollTransmit AbandonTransmit DoTransmit "
              "ReadLocalStationAndNet ConvertStatusToString ConvertStatusToError ReadProtection "
              "SetProtection ReadStationNumber PrintBanner ReadTransportType ReleasePort "
              "AllocatePort DeAllocatePort ClaimPort StartImmediate DoImmediate "
              "AbandonAndReadReceive Version NetworkState PacketSize ReadTransportName"},
    {0x40040,
     "NetFS ReadFSNumber SetFSNumber ReadFSName SetFSName 4 5 ReadFSTimeouts SetFSTimeouts "
     "DoFSOp EnumerateFSList EnumerateFS ConvertDate DoFSOpToGivenFS UpdateFSList "
     "EnumerateFSContexts ReadUserId GetObjectUID EnableCache"},
    {0x40080, "Font CacheAddr FindFont LoseFont ReadDefn ReadInfo StringWidth Paint Caret "
              "ConverttoOS Converttopoints SetFont CurrentFont FutureFont FindCaret CharBBox "
              "ReadScaleFactor SetScaleFactor ListFonts SetFontColours SetPalette ReadThresholds "
              "SetThresholds FindCaretJ StringBBox ReadColourTable MakeBitmap UnCacheFile "
              "SetFontMax ReadFontMax ReadFontPrefix SwitchOutputToBuffer ReadFontMetrics "
              "DecodeMenu ScanString SetColourTable CurrentRGB FutureRGB ReadEncodingFilename "
              "FindField ApplyFields LookupFont"},
    {0x400C0,
     "Wimp Initialise CreateWindow CreateIcon DeleteWindow DeleteIcon OpenWindow "
     "CloseWindow Poll RedrawWindow UpdateWindow GetRectangle GetWindowState GetWindowInfo "
     "SetIconState GetIconState GetPointerInfo DragBox ForceRedraw SetCaretPosition "
     "GetCaretPosition CreateMenu DecodeMenu WhichIcon SetExtent SetPointerShape "
     "OpenTemplate CloseTemplate LoadTemplate ProcessKey CloseDown StartTask ReportError "
     "GetWindowOutline PollIdle PlotIcon SetMode SetPalette ReadPalette SetColour "
     "SendMessage CreateSubMenu SpriteOp BaseOfSprites BlockCopy SlotSize ReadPixTrans "
     "ClaimFreeMemory CommandWindow TextColour TransferBlock ReadSysInfo SetFontColours "
     "GetMenuState RegisterFilter AddMessages RemoveMessages SetColourMapping"},
    {0x40140, "Sound Configure Enable Stereo Speaker"},
    {0x40180, "Sound Volume SoundLog LogScale InstallVoice RemoveVoice AttachVoice ControlPacked "
              "Tuning Pitch Control AttachNamedVoice ReadControlBlock WriteControlBlock"},
    {0x401C0, "Sound QInit QSchedule QRemove QFree QSDispatch QTempo QBeat QInterface"},
    {0x40200, "NetPrint ReadPSNumber SetPSNumber ReadPSName SetPSName ReadPSTimeouts SetPSTimeouts "
              "BindPSName ListServers ConvertStatusToString"},
    {0x40240, "ADFS DiscOp HDC Drives FreeSpace Retries DescribeDisc VetFormat FlpProcessDCB "
              "ControllerType PowerControl SetIDEController IDEUserOp MiscOp 13 14 15 "
              "ECCSAndRetries"},
    {0x40280, "Podule ReadID ReadHeader EnumerateChunks ReadChunk ReadBytes WriteBytes CallLoader "
              "RawRead RawWrite HardwareAddress EnumerateChunksWithInfo HardwareAddresses "
              "ReturnNumber"},
    {0x40380, "Debugger Disassemble"},
    {0x40480, "FPEmulator Version"},
    {0x40540, "FileCore DiscOp Create Drives FreeSpace FloppyStructure DescribeDisc "
              "DiscardReadSectorsCache DiscFormat LayoutStructure MiscOp"},
    {0x405C0, "Shell Create Destroy"},
    {0x406C0, "Hourglass On Off Smash Start Percentage LEDs Colours"},
    {0x40700, "Draw ProcessPath ProcessPathFP Fill FillFP Stroke StrokeFP StrokePath StrokePathFP "
              "FlattenPath FlattenPathFP TransformPath TransformPathFP"},
    {0x40740, "ColourTrans SelectTable SelectGCOLTable ReturnGCOL SetGCOL ReturnColourNumber "
              "ReturnGCOLForMode ReturnColourNumberForMode ReturnOppGCOL SetOppGCOL "
              "ReturnOppColourNumber ReturnOppGCOLForMode ReturnOppColourNumberForMode "
              "GCOLToColourNumber ColourNumberToGCOL ReturnFontColours SetFontColours "
              "InvalidateCache SetCalibration ReadCalibration ConvertDeviceColour "
              "ConvertDevicePalette ConvertRGBToCIE ConvertCIEToRGB WriteCalibrationToFile "
              "ConvertRGBToHSV ConvertHSVToRGB ConvertRGBToCMYK ConvertCMYKToRGB ReadPalette "
              "WritePalette SetColour MiscOp WriteLoadingsToFile SetTextColour SetOppTextColour "
              "GenerateTable"},
    {0x40780, "RamFS DiscOp NOP Drives FreeSpace NOP DescribeDisc"},
    {0x40D80, "Super Sample90 Sample45"},
    {0x40F80, "FilerAction SendSelectedDirectory SendSelectedFile SendStartOperation"},
    {0x41500, "MessageTrans FileInfo OpenFile Lookup MakeMenus CloseFile EnumerateTokens "
              "ErrorLookup GSLookup CopyError"},
    {0x41B00, "PDumper Info Claim Free Find StartJob TidyJob SetColour PrepareStrip LookupError "
              "CopyFilename"},
    {0x41B40, "ResourceFS RegisterFiles DeregisterFiles"},
    {0x42400, "DragASprite Start Stop"},
    {0x42640,
     "Filter RegisterPreFilter RegisterPostFilter DeRegisterPreFilter DeRegisterPostFilter"},
    {0x42680, "TaskManager TaskNameFromHandle EnumerateTasks Shutdown"},
    {0x42700, "Squash Compress Decompress"},
    {0x42740, "DeviceFS Register Deregister RegisterObjects DeregisterObjects CallDevice Threshold "
              "ReceivedCharacter TransmitCharacter"},
    {0x42940,
     "Buffer Create Remove Register Deregister ModifyFlags LinkDevice UnlinkDevice GetInfo "
     "Threshold"},
    {0x42C80, "BASICTrans HELP Error Message"},
    {0x42EC0, "Parallel HardwareAddress Op"},
    {0x42FC0, "Portable Speed Control ReadBMUVariable WriteBMUVariable CommandBMU"},
    {0x43040, "Territory Number Register Deregister NumberToName Exists AlphabetNumberToName "
              "SelectAlphabet SetTime ReadCurrentTimeZone ConvertTimeToUTCOrdinals ReadTimeZones "
              "ConvertDateAndTime ConvertStandardDateAndTime ConvertStandardDate "
              "ConvertStandardTime ConvertTimeToOrdinals ConvertTimeStringToOrdinals "
              "ConvertOrdinalsToTime Alphabet AlphabetIdentifier SelectKeyboardHandler "
              "WriteDirection CharacterPropertyTable LowerCaseTable UpperCaseTable ControlTable "
              "PlainTable ValueTable RepresentationTable Collate ReadSymbols "
              "ReadCalendarInformation NameToNumber TransformString"},
    {0x43100, "ScreenBlanker Control"},
    {0x43380, "TaskWindow TaskInfo"},
    {0x43F40, "Joystick Read"},
    {0x444C0, "Free Register DeRegister"},
    {0x44B00, "DOSFS DiscFormat LayoutStructure"},
    {0x80140,
     "PDriver Info SetInfo CheckFeatures PageSize SetPageSize SelectJob CurrentJob FontSWI "
     "EndJob AbortJob Reset GiveRectangle DrawPage GetRectangle CancelJob ScreenDump "
     "EnumerateJobs SetPrinter CancelJobWithError SelectIllustration InsertIllustration "
     "DeclareFont DeclareDriver RemoveDriver SelectDriver EnumerateDrivers MiscOp "
     "MiscOpForDriver SetDriver"},
    {0x80680, "SharedCLibrary LibInitAPCS_A LibInitAPCS_R LibInitModule LibInitAPCS_32"},
};

/* The space before the name at `index`, or NULL. */
static const char *name_at(const char *names, uint32_t index)
{
    const char *at = strchr(names, ' ');
    while (at && index-- > 0) {
        at = strchr(at + 1, ' ');
    }
    return at;
}

static bool find(const char *name, uint32_t *number)
{
    size_t prefix = strcspn(name, "_");
    const char *rest = name + prefix + (name[prefix] != '\0');
    size_t length = strlen(rest);
    for (size_t i = 0; i < COUNT_OF(chunks); i++) {
        const char *at = chunks[i].names;
        if (strncmp(at, name, prefix) != 0 || at[prefix] != ' ') {
            continue;
        }
        for (uint32_t index = 0; (at = strchr(at + 1, ' ')); index++) {
            if (strcspn(at + 1, " ") == length && strncmp(at + 1, rest, length) == 0) {
                *number = chunks[i].base + index;
                return true;
            }
        }
    }
    return false;
}

bool swi_from_name(const char *name, uint32_t *number)
{
    bool is_found = find(name + (*name == 'X'), number);
    if (is_found && *name == 'X') {
        *number |= SWI_X_BIT;
    }
    return is_found;
}

bool swi_to_name(uint32_t number, Buffer *name)
{
    for (size_t i = 0; i < COUNT_OF(chunks) && number != WRITE_I; i++) {
        const char *names = chunks[i].names;
        uint32_t index = number - chunks[i].base;
        const char *at = index < 2 * SWI_CHUNK_SIZE ? name_at(names, index) : NULL;
        int prefix = (int)strcspn(names, " ");
        if (at) {
            buffer_set(name, "%.*s_%.*s", prefix, names, (int)strcspn(at + 1, " "), at + 1);
            return true;
        }
        if (chunks[i].base >= FIRST_MODULE && index < SWI_CHUNK_SIZE) {
            buffer_set(name, "%.*s_%u", prefix, names, (unsigned)index);
            return true;
        }
    }
    return false;
}
